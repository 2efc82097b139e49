/* Warns of code that is right only while a warp's threads run in lockstep, such as the end of a textbook reduction:

       s[t] += s[t + 16];
       s[t] += s[t + 8];

   It follows each function's statements, and compares the subscripts of shared and volatile arrays from one barrier or
   warp call to the next. Where it cannot tell, it says nothing. */
#ifndef CUK_TOOLS_LOCKSTEP_H
#define CUK_TOOLS_LOCKSTEP_H

#include "../common/tokens.h"

void warn_of_lockstep(const token_list *tokens, text *messages);

#endif
