#include "support/check.h"
#include "support/shell.h"

#define LONE_BIRD "drover dusk -n 0 --seed 1 --set falcons=0 --csv agents --steps 30 --every 30"

TEST(starlings_have_z_and_vz_and_a_script_can_put_one_at_a_height) {
    CHECK_TEXT(shell_output("echo '0 spawn 200 200 123' >s; " LONE_BIRD
                            " --script s | head -n 2 | cut -d, -f2,7,8"),
               "id,penned,z\n0,0,123\n");
    CHECK_CONTAINS(shell_output(LONE_BIRD), "vy,penned,z,vz\n");
    CHECK_CONTAINS(shell("drover flock --csv flock --script s").err, "TIME spawn X Y");
    CHECK_CONTAINS(shell("echo '0 dog 1 1 -5' >s; " LONE_BIRD " --script s").err, "the height");
}

/* Which way the bird is going after half a second: 1 for up. */
static const char *climb_with(const char *falcon) {
    return shell_output("printf '0 spawn 200 200 70\\n%s\\n' >s; " LONE_BIRD
                        " --script s | awk -F, 'END { print ($9 > 0.005) - ($9 < -0.005) }'",
                        falcon);
}

TEST(a_script_flies_the_falcon_in_three_dimensions) {
    CHECK_TEXT(climb_with("0 dog 200 200 65"), "1\n");
    CHECK_TEXT(climb_with("0 dog 200 200 75"), "-1\n");
    CHECK_TEXT(climb_with("0 dog 200 200 86"), "0\n");
    CHECK_TEXT(climb_with("0 dog 200 200 86\\n0 steer 0 0 -0.6"), "-1\n");
}
