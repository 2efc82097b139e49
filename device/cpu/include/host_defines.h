// Stands in for the toolkit's header. What a kernel needs from it comes with cpu/prelude.hpp.
