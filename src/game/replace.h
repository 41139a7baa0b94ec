/* Gives a file new contents, and keeps all else about it: its links, its owner and its mode. */
#ifndef GAME_REPLACE_H
#define GAME_REPLACE_H

#include "drover/base/common.h"

/* Makes the file if there is none. On failure errno says why, and the old contents are whole. */
bool replace_file(const char *path, const char *bytes, size_t size);

#endif
