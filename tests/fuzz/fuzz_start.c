/* A start is refused with its place, or each of its agents has a line and lies within bounds. */
#include <math.h>

#include "drover/scene/start.h"
#include "drover/scene/words.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzz_write("fuzzed.csv", data, size);
    Error error;
    Start *start = start_read(path, &error);
    REQUIRE(start || fuzz_is_refusal(&error, ERROR_INPUT, path));
    for (int i = 0; start && i < start->agents.count; i++) {
        const Agents *agents = &start->agents;
        const float *const arrays[] = {agents->x,  agents->y, agents->vx,
                                       agents->vy, agents->z, agents->vz};
        REQUIRE(agents->x && agents->y && start->lines[i] > 1);
        for (int j = 0; j < LENGTH(arrays); j++)
            REQUIRE(!arrays[j] || fabsf(arrays[j][i]) <= COORDINATE_MAX);
    }
    start_release(start);
    return 0;
}
