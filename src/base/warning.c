#include "drover/base/warning.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "drover/base/text.h"

#define LAST_OF_A_KIND " (no more like this will be shown)"

enum { WARNINGS_MAX = 128, TEXT_SIZE = 640 };

typedef struct {
    const char *format;
    char text[TEXT_SIZE + sizeof LAST_OF_A_KIND];
} Warning;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Warning warnings[WARNINGS_MAX];
static int added, taken;

static void enqueue(const char *format, const char *text) {
    int alike = 0;
    for (int i = 0; i < added; i++) {
        if (strcmp(warnings[i].text, text) == 0) return;
        alike += warnings[i].format == format;
    }
    if (alike == WARNINGS_OF_A_KIND || added == WARNINGS_MAX) return;
    Warning *warning = &warnings[added++];
    warning->format = format;
    snprintf(warning->text, sizeof warning->text, "%s%s", text,
             alike + 1 == WARNINGS_OF_A_KIND ? LAST_OF_A_KIND : "");
}

void warning_add_at(const char *place, const char *format, va_list arguments) {
    char raw[TEXT_SIZE], safe[TEXT_SIZE];
    const int used = place ? snprintf(raw, sizeof raw, "%.320s: ", place) : 0;
    vsnprintf(raw + used, sizeof raw - (size_t)used, format, arguments);
    text_copy_safe(safe, sizeof safe, raw);
    pthread_mutex_lock(&lock);
    enqueue(format, safe);
    pthread_mutex_unlock(&lock);
}

void warning_add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    warning_add_at(NULL, format, arguments);
    va_end(arguments);
}

const char *warning_take(void) {
    pthread_mutex_lock(&lock);
    const char *text = taken < added ? warnings[taken++].text : NULL;
    pthread_mutex_unlock(&lock);
    return text;
}
