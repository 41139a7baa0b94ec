#ifndef DROVER_TERM_CHARSET_H
#define DROVER_TERM_CHARSET_H

#include <stdbool.h>

/* Whether the user's locale is installed, is UTF-8, and gives an arrow one cell. It needs no
 * terminal, and leaves the program in the C locale. Call it before starting threads that use one.
 */
bool charset_is_unicode(void);

#endif
