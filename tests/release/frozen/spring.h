#ifndef SPRING_H
#define SPRING_H

typedef struct spring {
    char turns;
    double stiffness;
} spring;

#endif
