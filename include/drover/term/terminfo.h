/* What the terminfo database and the locale say of the terminal named by TERM. */
#ifndef DROVER_TERM_TERMINFO_H
#define DROVER_TERM_TERMINFO_H

#include "drover/canvas/canvas.h"

/* The last is for a terminal that has 256 colours whatever its entry says. */
typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER, COLOR_256 } ColorChoice;
typedef enum { DEPTH_AUTO, DEPTH_8, DEPTH_256, DEPTH_24BIT } DepthChoice;

/* What the options ask for, or `usual` if they leave it open. */
ColorDepth depth_chosen(ColorChoice color, DepthChoice depth, ColorDepth usual);

typedef struct {
    int width, height;
    ColorDepth depth;
    bool unicode; /* both the locale and the terminal are fit for it */
} Display;

typedef struct {
    char text[512];
} ModeChange;

typedef struct {
    const char *entry;   /* for curses to draw with */
    Display display;     /* with the size to use if the terminal reports none */
    bool ansi;           /* it ignores private modes that it lacks, and may answer queries */
    bool depth_is_guess; /* the user has not chosen it, so the terminal's answer may change it */
    /* Spelt out ahead of time, since the handler for a crash may not call endwin(). */
    ModeChange enter, leave;
} TerminalKind;

/* A terminal that is not in the database is taken for a modern one, as it nearly always is. One
 * that cannot move its cursor is an error. Call it before the renderer is open. */
bool terminfo_describe(TerminalKind *kind, ColorChoice color, DepthChoice depth, bool mouse,
                       Error *error);

/* Whether the terminal of that name puts marks round a paste. */
bool terminfo_marks_pastes(const char *name);

/* Whether the user's locale is installed, is UTF-8, and gives an arrow one cell. It needs no
 * terminal. Call it while no other thread is using the locale. */
bool locale_has_arrows(void);

#endif
