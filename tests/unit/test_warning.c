#include <stddef.h>

#include "drover/base/pool.h"
#include "drover/base/warning.h"
#include "support/check.h"

TEST(a_warning_is_given_once_and_is_safe_to_show) {
    CHECK(!warning_take());
    warning_add("odd %s", "\033[2J");
    warning_add("second");
    CHECK_TEXT(warning_take(), "odd ?[2J");
    warning_add("odd %s", "\033[2J");
    CHECK_TEXT(warning_take(), "second");
    CHECK(!warning_take());
}

static void warn_of_job(void *context, int job) {
    (void)context;
    warning_add("job %d", job);
}

TEST(many_threads_give_only_a_few_warnings_of_a_kind) {
    Pool *pool = pool_create(4);
    pool_run(pool, 4, 1000, warn_of_job, NULL);
    pool_destroy(pool);
    warning_add("another kind");
    for (int i = 1; i < WARNINGS_OF_A_KIND; i++) CHECK_LACKS(warning_take(), "no more");
    CHECK_CONTAINS(warning_take(), "no more like this");
    CHECK_TEXT(warning_take(), "another kind");
}
