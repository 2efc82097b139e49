#ifndef ENDS_H
#define ENDS_H

struct ends {
    const unsigned *in;
    unsigned *out;
};

#endif
