/* The scenes and scripts of src/scenes, which the build turns into C with embed.sh. */
#ifndef DROVER_SCENE_BUILTIN_H
#define DROVER_SCENE_BUILTIN_H

#include <stddef.h>

typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} Builtin;

/* The scenes are in the order of the menu. The last of each table has no name. */
extern const Builtin builtins[], builtin_scripts[];

#endif
