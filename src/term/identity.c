#include "identity.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    int type, first_version, last_version;
    Identity identity;
} KNOWN[] = {
    {41, 331, INT_MAX, IDENTITY_24BIT},  /* xterm, */
    {64, 331, INT_MAX, IDENTITY_24BIT},  /* which may be set up as a later model */
    {1, 3600, INT_MAX, IDENTITY_24BIT},  /* kitty, and early VTE */
    {61, 3600, INT_MAX, IDENTITY_24BIT}, /* VTE */
    {65, 3600, INT_MAX, IDENTITY_24BIT}, {0, 115, 115, IDENTITY_24BIT},  /* Konsole */
    {1, 115, 115, IDENTITY_24BIT},       {0, 500, 9999, IDENTITY_24BIT}, /* Alacritty */
    {0, 10, 10, IDENTITY_24BIT},                                         /* Windows Terminal */
    {0, 136, 136, IDENTITY_PUTTY},       {'S', 0, INT_MAX, IDENTITY_SCREEN},
    {'T', 0, INT_MAX, IDENTITY_TMUX},
};

Identity identity_of(int type, int version) {
    for (int i = 0; i < LENGTH(KNOWN); i++)
        if (type == KNOWN[i].type && version >= KNOWN[i].first_version &&
            version <= KNOWN[i].last_version)
            return KNOWN[i].identity;
    return IDENTITY_UNKNOWN;
}

bool tmux_client_has_24bit(void) {
    static const char command[] = "exec tmux display -p '#{client_termfeatures}' </dev/null 2>&1";
    char features[512] = "";
    FILE *answer = getenv("TMUX") ? popen(command, "r") : NULL;
    if (!answer) return false;
    const bool has = fgets(features, sizeof features, answer) && strstr(features, "RGB");
    pclose(answer);
    return has;
}
