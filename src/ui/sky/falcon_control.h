/* The player's hold on a falcon. Keys and the pointer both choose a place in the picture, and at
 * each step the falcon is sent to the birds that are seen there. */
#ifndef DROVER_UI_FALCON_CONTROL_H
#define DROVER_UI_FALCON_CONTROL_H

#include "sky_camera.h"
#include "ui/field/arrow_keys.h"
#include "ui/field/visit.h"
#include "ui/view.h"

/* All zeros has not been touched. */
typedef struct {
    ArrowKeys arrows;
    bool flying; /* the player has the falcon, rather than a script or nobody */
    Vec2 aim;    /* in cells */
    Visit visit;
} FalconControl;

void falcon_control_steer(FalconControl *control, Context *context, const SkyCamera *camera,
                          Vec2 direction);

/* The pointer brings a falcon only for a visit, and only if `may_visit`. */
void falcon_control_lead(FalconControl *control, Context *context, const SkyCamera *camera,
                         Vec2 pointer, bool may_visit);

void falcon_control_call(FalconControl *control, Context *context,
                         const SkyCamera *camera); /* or sends it away */
void falcon_control_toggle_automatic(FalconControl *control, Context *context);
void falcon_control_follow(FalconControl *control, Context *context, const SkyCamera *camera,
                           ViewEvent event);

#endif
