#include "drover/game/tempo.h"

#include <math.h>

#define LONGEST_GAP 2.0 /* anything longer means that we were stopped */
#define CARRIED_SECONDS 0.25

double tempo_speed(const Tempo *tempo) {
    return ldexp(1, tempo->gear);
}

double tempo_tick(Tempo *tempo, double now, bool running) {
    const double gap = now - tempo->last;
    const double elapsed = tempo->started && running && gap > 0 && gap < LONGEST_GAP ? gap : 0;
    tempo->started = true;
    tempo->last = now;
    if (tempo->asked >= tempo_speed(tempo)) {
        tempo->shortfall = fmin(tempo->dropped / tempo->asked, 1);
        tempo->asked = tempo->dropped = 0;
    }
    tempo->owed += elapsed * tempo_speed(tempo);
    tempo->asked += elapsed * tempo_speed(tempo);
    return elapsed;
}

bool tempo_owes(const Tempo *tempo, double seconds) {
    return tempo->owed >= seconds * 0.999;
}

void tempo_pay(Tempo *tempo, double seconds) {
    tempo->owed -= seconds;
}

void tempo_give_up(Tempo *tempo) {
    const double excess = fmax(0, tempo->owed - CARRIED_SECONDS);
    tempo->dropped += excess;
    tempo->owed -= excess;
}
