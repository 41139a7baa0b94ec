/* Writing files with care. On failure errno says why. */
#ifndef GAME_FILES_H
#define GAME_FILES_H

#include <sys/stat.h>

#include "drover/base/common.h"

/* Gives a file new contents, and keeps all else about it: its links, its owner and its mode. Makes
 * it if there is none. On failure the old contents are whole. If `durable`, it waits for the disk.
 */
bool replace_file(const char *path, const char *bytes, size_t size, bool durable);

bool make_folders(char *path); /* all that come before a slash */

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static inline double file_modified(const struct stat *status) {
    return (double)status->st_mtim.tv_sec + (double)status->st_mtim.tv_nsec / 1e9;
}

#endif
