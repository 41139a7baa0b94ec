/* Turns real time into steps that are owed, and notices when the machine cannot pay. */
#ifndef DROVER_GAME_TEMPO_H
#define DROVER_GAME_TEMPO_H

#include "drover/base/common.h"

enum { GEAR_SLOWEST = -3, GEAR_FASTEST = 4 };

/* All zeros runs at normal speed, from the first tempo_tick. */
typedef struct {
    bool started, paused;
    int gear;              /* the speed is 2 to this power */
    double last;           /* real seconds */
    double owed;           /* simulated seconds, as are the next two */
    double asked, dropped; /* in the second being measured */
    double shortfall;      /* the share of the last second's steps that were dropped */
} Tempo;

double tempo_speed(const Tempo *tempo);

/* Returns the real seconds since the last tick. Unless `running`, they are forgotten. */
double tempo_tick(Tempo *tempo, double now, bool running);

/* Whether a step of that length is due, and that it has been taken. */
bool tempo_owes(const Tempo *tempo, double seconds);
void tempo_pay(Tempo *tempo, double seconds);

/* Call it when there is no more time for steps. A little is carried over and the rest dropped. */
void tempo_give_up(Tempo *tempo);

#endif
