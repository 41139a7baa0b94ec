/* The test harness. Each test runs in a process of its own, from the top of the source tree, so
 * a crash or a hang fails that test alone. A failed check ends its test.
 *
 *   build/check-unit [--slow | --all] [-v] [WORD]...
 *
 * runs the quick tests whose file or name holds a WORD; or the slow ones; or all three kinds.
 */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <stdbool.h>

typedef enum { TEST_QUICK, TEST_SLOW, TEST_LONG } TestLength;

typedef struct Test {
    const char *file, *name;
    void (*run)(void);
    TestLength length;
    struct Test *next;
} Test;

#define DEFINE_TEST(name, length)                                                                  \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void) {                               \
        static Test test = {__FILE__, #name, name, length, 0};                                     \
        check_register(&test);                                                                     \
    }                                                                                              \
    static void name(void)

#define TEST(name) DEFINE_TEST(name, TEST_QUICK)
#define SLOW_TEST(name) DEFINE_TEST(name, TEST_SLOW) /* in CI and `make check-all` */
#define LONG_TEST(name) DEFINE_TEST(name, TEST_LONG) /* statistics: only in `make check-all` */

#define FAIL(...) check_fail(__FILE__, __LINE__, __VA_ARGS__)
#define CHECK(condition) ((condition) ? (void)0 : FAIL("%s", #condition))
#define CHECK_THAT(condition, ...) ((condition) ? (void)0 : FAIL(__VA_ARGS__))
#define CHECK_BETWEEN(got, low, high)                                                              \
    check_between(__FILE__, __LINE__, #got, (double)(got), (double)(low), (double)(high))
#define CHECK_NEAR(got, want, tolerance)                                                           \
    check_near(__FILE__, __LINE__, #got, (double)(got), (double)(want), (double)(tolerance))
#define CHECK_EQUAL(got, want) CHECK_NEAR(got, want, 0)
#define CHECK_TEXT(got, want) check_text(__FILE__, __LINE__, got, want)
#define CHECK_CONTAINS(text, part) check_contains(__FILE__, __LINE__, text, part, true)
#define CHECK_LACKS(text, part) check_contains(__FILE__, __LINE__, text, part, false)

/* An empty folder that is removed after the test. XDG_STATE_HOME points into it. */
const char *check_scratch(void);

void check_register(Test *test);
__attribute__((format(printf, 3, 4))) _Noreturn void check_fail(const char *file, int line,
                                                                const char *format, ...);
void check_between(const char *file, int line, const char *what, double got, double low,
                   double high);
void check_near(const char *file, int line, const char *what, double got, double want,
                double tolerance);
void check_text(const char *file, int line, const char *got, const char *want);
void check_contains(const char *file, int line, const char *text, const char *part, bool wanted);

#endif
