#include <limits.h>
#include <sched.h>

#include "drover/base/pool.h"
#include "support/check.h"
#include "support/shell.h"

#ifdef __linux__
TEST(a_process_held_to_one_core_uses_one_thread) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    CHECK(sched_setaffinity(0, sizeof one, &one) == 0);
    Pool *pool = pool_create(0);
    CHECK_EQUAL(pool_threads(pool), 1);
    pool_destroy(pool);
}
#endif

TEST(the_tightest_quota_on_the_way_up_is_the_limit) {
    shell_output("mkdir -p users/one/login other; echo max 100000 >users/one/login/cpu.max;"
                 "echo 250000 100000 >users/one/cpu.max; echo 800000 100000 >users/cpu.max");
    CHECK_EQUAL(cores_in_quota(check_scratch(), "/users/one/login"), 3);
    CHECK_EQUAL(cores_in_quota(check_scratch(), "/users"), 8);
    CHECK_EQUAL(cores_in_quota(check_scratch(), "/other"), INT_MAX);
    shell_output("echo 50000 100000 >cpu.max"); /* as a container sees its own */
    CHECK_EQUAL(cores_in_quota(check_scratch(), "/"), 1);
}
