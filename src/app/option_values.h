/* Readers for the values of options. Their errors say what is allowed, but not for which option. */
#ifndef DROVER_APP_OPTION_VALUES_H
#define DROVER_APP_OPTION_VALUES_H

#include "drover/base/error.h"

/* Which of `words`, a list between spaces, the text is. */
bool value_word(const char *text, const char *words, int *index, Error *error);
bool value_whole(const char *text, uint64_t min, uint64_t max, uint64_t *value, Error *error);
bool value_real(const char *text, double min, double max, double *value, Error *error);
bool value_size(const char *text, int *columns, int *rows, Error *error);  /* as in 80x24 */
bool value_rate(const char *text, double *bytes_per_second, Error *error); /* as in 256kbit */

#endif
