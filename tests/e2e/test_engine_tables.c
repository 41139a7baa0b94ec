#include "drover/base/common.h"
#include "support/check.h"
#include "support/shell.h"

TEST(no_table_has_a_denormal_number) {
    static const char *const runs[] = {
        "-p engine=3 -p fuel=0.01 --csv potential",
        "-p engine=1 -p temperature=1 -p cooling=10 --csv engine --steps 3000",
        "-p fuel=1e-320 --csv engine --steps 1"};
    for (int i = 0; i < LENGTH(runs); i++) {
        const char *table = shell_output("drover engine %s", runs[i]);
        CHECK_LACKS(table, "e-309");
        CHECK_LACKS(table, "e-320");
    }
}

TEST(the_potential_table_reaches_past_the_threshold) {
    const char *table = shell_output("drover -p engine=2 -p damage-threshold=40 --csv potential");
    CHECK_CONTAINS(table, "\n0.1,-0.5,0.05,0.05,0.05\n");
    CHECK_CONTAINS(table, "\n50,4.5,");
}

TEST(a_fixed_load_is_in_the_table_and_in_the_scene) {
    CHECK_TEXT(shell_output("drover engine -a -p load=0.3 --csv engine | cut -d, -f8 | uniq"),
               "load\n0.3\n");
    CHECK_BETWEEN(
        count_of(shell_output("drover engine -a -s 1 --csv engine | cut -d, -f8 | uniq"), "\n"), 5,
        7);
    CHECK_CONTAINS(shell_output("drover engine --print-scene | drover - --print-scene"),
                   "\nload = auto ");
    CHECK_CONTAINS(shell("drover -p load=-0.1 --print-scene").err, "from 0 to 1, or auto");
}

/* Engine 5 rests at (30F - 5) / (1 + load), and engine 2 balances at 0.5 / F. */
TEST(the_equilibria_are_those_worked_on_paper) {
    const char *table = shell_output("drover engine -p load=1 --csv equilibria");
    CHECK_CONTAINS(table, "fuel,temperature,stable\n0.3");
    CHECK_CONTAINS(table, "\n0.31,2.15,1\n0.32,2.3,1\n");
    CHECK_CONTAINS(table, "\n0.99,12.35,1\n1,12.5,1\n");
    table = shell_output("drover -p engine=2 --csv equilibria");
    CHECK_CONTAINS(table, "stable\n0.035,14.2857143,0\n");
    CHECK_CONTAINS(table, "\n0.25,2,0\n");
    CHECK_CONTAINS(shell_output("drover -p engine=3 --csv equilibria"),
                   "stable\n0.01,2.1,0\n0.02,2.2,0\n");
}

TEST(the_budworms_equilibria_are_the_same_from_its_rate_and_from_its_potential) {
    static const char *const settings[] = {
        "rate = F*T*(1 - T/10) - T^2/(1 + T^2)",
        "potential = (T^4/4 - 10*T^3/3 + 21*T^2/2 - 10*T)*F"}; /* with the same roots at F = 0.5 */
    for (int i = 0; i < LENGTH(settings); i++)
        CHECK_CONTAINS(
            shell_output("drover -p '%s' --print-scene | drover - --csv equilibria", settings[i]),
            "\n0.5,0.68337521,1\n0.5,2,0\n0.5,7.31662479,1\n");
}
