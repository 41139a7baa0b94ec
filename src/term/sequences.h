/* What an `ansi` terminal is sent that terminfo has no name for. */
#ifndef DROVER_TERM_SEQUENCES_H
#define DROVER_TERM_SEQUENCES_H

/* Between these two, it may hold back what it draws. */
#define SYNCHRONIZED_ON "\033[?2026h"
#define SYNCHRONIZED_OFF "\033[?2026l"

#define CURSOR_QUERY "\033[6n"
#define ATTRIBUTES_QUERY "\033[c"

#endif
