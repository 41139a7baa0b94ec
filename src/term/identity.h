/* What a terminal is, by its answer to IDENTITY_QUERY. Unlike COLORTERM, that crosses SSH; and of
 * the terminals that have 24-bit colour, few answer any direct question about it. */
#ifndef DROVER_TERM_IDENTITY_H
#define DROVER_TERM_IDENTITY_H

#include "drover/base/common.h"

/* For the secondary device attributes: CSI > type ; version ; option c. */
#define IDENTITY_QUERY "\033[>c"

typedef enum {
    IDENTITY_UNKNOWN,
    IDENTITY_24BIT, /* one of those that draw as xterm does, in 24-bit colour */
    IDENTITY_TMUX,
    IDENTITY_SCREEN,
    IDENTITY_PUTTY
} Identity;

Identity identity_of(int type, int version);

/* Asks the tmux server named by TMUX. For a client without 24-bit colour, tmux would take it and
 * then show the nearest of 256, which is worse than a theme's own choice. */
bool tmux_client_has_24bit(void);

#endif
