/* The files that a player asks for, written in the current folder. */
#ifndef DROVER_GAME_SAVING_H
#define DROVER_GAME_SAVING_H

#include "drover/scene/scene.h"

#define FRAME_RATE_FILE "average_framerate_calc.txt"

typedef struct {
    char text[SCENE_NAME_SIZE + 32];
} FileName;

/* The original sheep game's file: mean frames a second, then the number of agents. */
bool save_frame_rate(double mean_fps, int count, Error *error);

/* Writes NAME-1.scene, or NAME-2.scene if that exists, and so on. Overwrites nothing. */
bool save_scene(const Scene *scene, FileName *saved, Error *error);

#endif
