/* The text files that the build puts inside the program, with src/base/embed.sh. */
#ifndef DROVER_BASE_EMBEDDED_H
#define DROVER_BASE_EMBEDDED_H

#include <stdio.h>
#include <strings.h>

typedef struct {
    const char *name; /* without its folder */
    const char *text;
} EmbeddedFile;

extern const EmbeddedFile EMBEDDED_FILES[]; /* the last has no name */

/* The text of STEM.SUFFIX, in any letter case; NULL if there is no such file. */
static inline const char *embedded_text(const char *stem, const char *suffix) {
    char name[64];
    snprintf(name, sizeof name, "%.40s.%.16s", stem, suffix);
    const EmbeddedFile *file = EMBEDDED_FILES;
    while (file->name && strcasecmp(file->name, name) != 0) file++;
    return file->text;
}

#endif
