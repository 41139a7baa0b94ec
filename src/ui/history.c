#include "history.h"

#include <math.h>

bool history_is_due(History *history, double step_seconds) {
    history->wait -= step_seconds;
    if (history->wait > 1e-9) return false;
    history->wait = fmax(0, history->wait + HISTORY_INTERVAL);
    return true;
}

void history_add(History *history, float value) {
    history->values[history->next] = value;
    history->next = (history->next + 1) % HISTORY_LENGTH;
    history->count = min_int(history->count + 1, HISTORY_LENGTH);
}

static float value_at(const History *history, int age) {
    age = min_int(age, history->count - 1);
    return history->values[(history->next - 1 - age + HISTORY_LENGTH) % HISTORY_LENGTH];
}

float history_at(const History *history, float age) {
    if (!(age >= 0 && age <= (float)(history->count - 1))) return NAN;
    const float newer = value_at(history, (int)age), older = value_at(history, (int)age + 1);
    return newer + (older - newer) * (age - floorf(age));
}
