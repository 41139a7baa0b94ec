#include "still_layers.h"

#include <string.h>

#include "backdrop.h"

static bool are_current(const StillLayers *layers, Box box, const Camera *camera,
                        const Flock *flock, const FieldStyle *style) {
    const FieldStyle *was = &layers->style;
    return memcmp(&box, &layers->box, sizeof box) == 0 && cameras_match(&layers->camera, camera) &&
           was->scenery == style->scenery && was->painted == style->painted &&
           was->detail == style->detail && was->dimmed == style->dimmed &&
           was->moving == style->moving && layers->reshapings == flock_reshapings(flock);
}

bool still_layers_update(StillLayers *layers, Box box, const Camera *camera, const Flock *flock,
                         const FieldStyle *style, bool unicode, Error *error) {
    Canvas *ground = &layers->ground;
    if (ground->unicode == unicode && are_current(layers, box, camera, flock, style)) return true;
    ground->unicode = unicode;
    if (!canvas_resize(ground, box.left + box.width, box.top + box.height, error) ||
        !solids_draw(&layers->solids, ground, camera, flock_shapes(flock), style, error)) {
        still_layers_free(layers);
        return false;
    }
    backdrop_draw(ground, box, camera, style);
    solids_mark_ground(ground, camera, flock_shapes(flock), style->painted);
    *layers = (StillLayers){*ground, layers->solids, box, *camera, *style, flock_reshapings(flock)};
    return true;
}

void still_layers_copy_ground(const StillLayers *layers, Canvas *canvas) {
    canvas_copy(canvas, layers->box, &layers->ground, layers->box.left, layers->box.top);
}

void still_layers_free(StillLayers *layers) {
    canvas_free(&layers->ground);
    solids_free(&layers->solids);
    *layers = (StillLayers){0};
}
