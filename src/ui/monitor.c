#include "monitor.h"

/* Counting groups costs a few steps, which would hold up the keys in a vast flock. */
enum { MOST_AGENTS_GROUPED = 100000, STEPS_BETWEEN_COUNTS = 45 };

/* A state is entered at the first figure and kept down to the second. */
static const double FLOCKING[2] = {0.6, 0.5}, MILLING[2] = {0.5, 0.35};

static FlockState judge(const Flock *flock, Order order, FlockState before) {
    const double enough = FLOCKING[before == STATE_FLOCKING];
    if (order.polarization > enough) return STATE_FLOCKING;
    /* Neighbours in a mill agree too, so it is ruled out first. */
    if (order.rotation > MILLING[before == STATE_MILLING]) return STATE_MILLING;
    return measure_accord(flock) > enough ? STATE_FLOCKING : STATE_SWARMING;
}

static void sample(Monitor *monitor, const Flock *flock) {
    const Order order = measure_order(flock);
    history_add(&monitor->polarization, (float)order.polarization);
    history_add(&monitor->rotation, (float)order.rotation);
    monitor->state = judge(flock, order, monitor->state);
}

void monitor_start(Monitor *monitor, const Flock *flock) {
    *monitor = (Monitor){.groups = -1};
    sample(monitor, flock);
}

void monitor_step(Monitor *monitor, const Flock *flock, double step_seconds) {
    if (history_is_due(&monitor->polarization, step_seconds)) sample(monitor, flock);
}

int monitor_groups(Monitor *monitor, const Flock *flock) {
    if (flock_agents(flock)->count > MOST_AGENTS_GROUPED) return -1;
    if (monitor->groups < 0 || flock_steps(flock) >= monitor->counted_at + STEPS_BETWEEN_COUNTS) {
        monitor->groups = measure_groups(flock);
        monitor->counted_at = flock_steps(flock);
    }
    return monitor->groups;
}

const char *monitor_word(const Monitor *monitor) {
    static const char *const words[] = {"swarming", "milling", "flocking"};
    return words[monitor->state];
}
