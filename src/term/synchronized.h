/* Between these, a terminal that has synchronized output holds back what it draws. Curses does not
 * send them, and does not know where a frame ends. */
#ifndef DROVER_TERM_SYNCHRONIZED_H
#define DROVER_TERM_SYNCHRONIZED_H

#define SYNCHRONIZED_ON "\033[?2026h"
#define SYNCHRONIZED_OFF "\033[?2026l"

#endif
