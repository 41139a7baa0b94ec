/* The layers that flat_picture.c puts together. Each is in the file of its name. */
#ifndef DROVER_UI_FLAT_LAYERS_H
#define DROVER_UI_FLAT_LAYERS_H

#include "drover/canvas/sprite.h"
#include "drover/game/game.h"
#include "tally.h"

/* What lies behind everything on the field: grass, water or sky, with its tufts, ripples or clouds.
 * Those are fixed to the field, so in open country they show how the camera moves. */

/* `box` is the camera's frame and any border round it. */
void backdrop_draw(Canvas *canvas, Box box, const Camera *camera, const FieldStyle *style);

/* Where the agents have just been. Places are kept on the field, so trails survive a zoom. */

enum { TRAILED_AGENTS = 1200, TRAIL_LENGTH = 14 };

/* All zeros is empty. */
typedef struct {
    Vec2 places[TRAIL_LENGTH][TRAILED_AGENTS]; /* by id */
    int counts[TRAIL_LENGTH];
    int next;
    double wait;
} Trails;

void trails_clear(Trails *trails);
void trails_step(Trails *trails, const Agents *agents, double step_seconds);
void trails_draw(const Trails *trails, Canvas *canvas, const Camera *camera,
                 const FieldStyle *style);

/* Animals as pictures from src/sprites, seen from the side, in the painted theme. */

typedef enum {
    DOG_STANDING,
    DOG_RUNNING,
    DOG_BARKING = DOG_RUNNING + 2,
    DOG_LYING,
    DOG_POSES
} DogPose;

/* The pictures for one species and size. All zeros has none yet. */
typedef struct {
    Species species;
    AnimalSize size;
    Sprite agent, dog; /* each a strip of poses */
} Animals;

/* Chooses the size by how far apart the agents are on screen, or would be if they spread out. */
void animals_fit(Animals *animals, const Camera *camera, const Flock *flock);

/* The animal of one of the tally's cells, stepped back from any solid. False if it has no heading
 * to show; otherwise `mark` is where that went. */
bool animals_draw_agent(const Animals *animals, Canvas *canvas, const Tally *tally, int index,
                        const Solids *solids, const FieldStyle *style, Spot *mark);

typedef struct {
    Spot spot;
    DogPose pose;
    bool leftward, is_wolf;
} DogFigure;

void animals_draw_dog(const Animals *animals, Canvas *canvas, Box clip, DogFigure dog);

/* Draws each cell that has agents in it: as a glyph, as wool, as a fish or as an animal. */

typedef struct {
    const Tally *tally;
    const Animals *animals;
    const Solids *solids; /* it lays these over the flock */
    const FieldStyle *style;
} FlockLayer;

void flock_layer_draw(FlockLayer layer, Canvas *canvas);

/* Whether the picture will use the tally's tones. */
bool flock_layer_wants_tones(const Tally *tally, const FieldStyle *style);

/* The marks and signs on the field, and the hunters that cross it. */

/* Marks on the ground go under the flock: the field's edge, the dog's reach and the goal. */
void markers_draw_under(Canvas *canvas, const Camera *camera, const Game *game,
                        const FieldStyle *style);

/* Signs go over it: the waypoints' numbers, and the names of the gate and the goal. */
void markers_draw_signs(Canvas *canvas, const Camera *camera, const Game *game,
                        const FieldStyle *style);

void markers_draw_predators(Canvas *canvas, const Camera *camera, const Flock *flock,
                            const Animals *animals, const FieldStyle *style);
/* With the coach's mark, if there is one. */
void markers_draw_dog(Canvas *canvas, const Camera *camera, const Game *game,
                      const Animals *animals, const FieldStyle *style, bool leftward);

/* The dark, over all that is far from the dog and from the lantern in the pen. */

void night_draw(Canvas *canvas, const Camera *camera, const Game *game, const FieldStyle *style);

#endif
