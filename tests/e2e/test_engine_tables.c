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

#define LOGISTIC "-p 'rate=F*T*(1-T/100)' -p temperature=1 "
#define UNWORN "-p wear-rate=0 --csv engine --steps 300 "

TEST(a_doubtful_table_has_one_warning_and_a_sound_one_has_none) {
    static const struct {
        const char *options, *warning;
    } cases[] = {
        {LOGISTIC "--csv engine", "wear-rate = 0"},
        {"-p engine=1 -p temperature=50 --csv engine", "wear-rate = 0"},
        {LOGISTIC UNWORN, NULL},
        {LOGISTIC "--csv equilibria", "still rises at the end of the graph"},
        {"-p 'rate=(T-20)*(30-T)' --csv equilibria", "still falls at the end of the graph"},
        {LOGISTIC "-p damage-threshold=100 --csv equilibria", NULL},
        {"-p 'rate=15-T' --csv equilibria", NULL},
        {"-p engine=1 --csv equilibria", NULL},
        {UNWORN "-p 'rate=100*(5-T)' -p temperature=4", "step is too long"},
        {UNWORN "-p 'potential=50*(T-5)^2' -p temperature=4", "step is too long"},
        {UNWORN "-p 'rate=T*(1-10*T)' -p temperature=50", "step is too long"},
        {UNWORN "-p 'rate=50*T' -p temperature=1", "step is too long"},
        {UNWORN "-p 'rate=if(T<5,100,-100)'", "step is too long"},
        {UNWORN "-p 'rate=30*(5-T)'", NULL},
        {UNWORN "-p 'rate=if(T<5,1,-1)'", NULL},
        {UNWORN "-p 'rate=if(T<5,2,90)'", NULL},
        {"-p engine=4 --auto --csv engine", NULL}};
    for (int i = 0; i < LENGTH(cases); i++) {
        const Ran ran = shell("drover engine --seed 1 %s", cases[i].options);
        CHECK_THAT(ran.status == 0 && count_of(ran.err, "\n") == (cases[i].warning != NULL),
                   "%s: %s", cases[i].options, ran.err);
        if (cases[i].warning) CHECK_CONTAINS(ran.err, cases[i].warning);
    }
}

TEST(the_advice_of_those_warnings_gives_the_right_values) {
    CHECK_CONTAINS(shell_output("drover engine " LOGISTIC
                                "-p wear-rate=0 --csv engine --steps 4000 "
                                "--every 4000"),
                   "\n4000,120,0.5,100,");
    CHECK_CONTAINS(shell_output("drover " LOGISTIC "-p damage-threshold=100 --csv equilibria"),
                   "\n0.5,100,1\n");
    CHECK_CONTAINS(shell_output("drover -p 'rate=(T-5)^2' --csv equilibria"), "\n0.5,5,0\n0.51,");
}
