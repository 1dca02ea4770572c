/* A fuzz target hands any bytes to one parser, uses what comes out and frees it.
 * libFuzzer calls it in the fuzz build; test_kept.c calls it with the inputs in kept/. */
#ifndef QUOIN_TESTS_FUZZ_H
#define QUOIN_TESTS_FUZZ_H

#include <quoin/file.h>

#define FUZZ(name) void fuzz_##name(const uint8_t *bytes, size_t size);
#include "fuzz/targets.def"
#undef FUZZ

/* Writes the input to the scratch file `name`, for a parser that takes a path. */
qn_path fuzz_file(const char *name, const uint8_t *bytes, size_t size);

/* Stops the program unless `err`, left by a refusal, is one line with something in it. */
void fuzz_check_refusal(const qn_error *err);

#endif
