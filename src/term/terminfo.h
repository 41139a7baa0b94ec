/* What ncurses knows of the terminal named by TERM. */
#ifndef DROVER_TERM_TERMINFO_H
#define DROVER_TERM_TERMINFO_H

#include "controls.h"
#include "drover/base/error.h"

typedef struct {
    Dialect dialect;
    bool ansi;    /* it ignores private modes that it lacks, and may answer queries */
    bool mouse;   /* it may report one */
    bool unicode; /* its font can be expected to have the arrows */
    int width, height;
} Description;

/* A terminal that is not in the database is taken for a modern one, as it nearly always is. One
 * that cannot move its cursor is an error. The speller works until terminfo_unload. */
bool terminfo_load(Description *description, Error *error);
void terminfo_unload(void);

#endif
