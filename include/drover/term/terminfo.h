/* What the terminfo database and the locale say of the terminal named by TERM. */
#ifndef DROVER_TERM_TERMINFO_H
#define DROVER_TERM_TERMINFO_H

#include "drover/canvas/canvas.h"

/* The last is for a terminal that has 256 colours whatever its entry says. */
typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER, COLOR_256 } ColorChoice;

typedef struct {
    int width, height;
    ColorDepth depth;
    bool unicode; /* both the locale and the terminal are fit for it */
} Display;

typedef struct {
    char text[1536];
} ModeChange;

typedef struct {
    const char *entry; /* for curses to draw with; NULL to draw as for an xterm */
    Display display;   /* with the size to use if the terminal reports none */
    bool ansi;         /* it ignores private modes that it lacks, and may answer queries */
    bool may_define;   /* its entry says that it can define colours */
    /* Spelt out ahead of time, since the handler for a crash may not call endwin(). */
    ModeChange enter, leave;
} TerminalKind;

/* A terminal that is not in the database is taken for a modern one, as it nearly always is. One
 * that cannot move its cursor is an error. Call it before any renderer is open. */
bool terminfo_describe(TerminalKind *kind, ColorChoice color, bool mouse, Error *error);

void terminfo_append(ModeChange *change, const char *text);

/* Whether the user's locale is installed, is UTF-8, and gives an arrow one cell. It needs no
 * terminal. Call it while no other thread is using the locale. */
bool locale_has_arrows(void);

#endif
