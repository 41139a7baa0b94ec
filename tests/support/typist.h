/* An input reader whose curses reads from a pipe, and never waits after an ESC. */
#ifndef TESTS_TYPIST_H
#define TESTS_TYPIST_H

#include "term/input.h"

/* Replaces the process's one reader with a fresh one. */
InputReader *typist_start(const char *entry);

/* Sends the bytes, and reads them at `now` seconds. */
void typist_send(const void *bytes, int length, double now);

#endif
