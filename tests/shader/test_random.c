/* Random programs give the same pixels through the translator as through OpenGL's compiler.
 *
 * Integers steer them, so the two must take the same ways and agree exactly on red and green.
 * Floats stay near 1 in size and go through smooth functions, and must agree closely on blue. */
#include "render/cpu/wide_set.h"
#include "shader/pictures.h"

#include <stdlib.h>
#include <string.h>

/* In a rule, a capital stands for a random one of its kind: I an integer, F a float, V a vec3,
 * C a condition, S a statement, J a jump, K a call and N a number. @ names this loop's counter. */
static const char *const INTEGER_LEAVES[] = {"a", "b",     "c",      "shared_",
                                             "N", "steps", "pair.n", "cells[N % 5]"};
static const char *const INTEGERS[] = {"(I + I)",
                                       "(I - I)",
                                       "(I * I)",
                                       "(I ^ I)",
                                       "(I | I)",
                                       "(~I & I)",
                                       "(I >> (I & 7))",
                                       "(I << N)",
                                       "((I & 4095) / (1 + (I & 15)))",
                                       "((I & 4095) % (1 + (I & 15)))",
                                       "((I & 4095) % 7)",
                                       "int(uint(I) / 9u)",
                                       "int(uint(I) % (3u + uint(I & 255)))",
                                       "int(uint(I) >> 5)",
                                       "min(I, I)",
                                       "clamp(I, -N, 40)",
                                       "abs(I >> 1)",
                                       "(C ? I : I)",
                                       "cells[(I & 63) % 5]",
                                       "PRIMES[I & 3]",
                                       "ivec3(I, I, N)[I & 1]",
                                       "int(C)"};
static const char *const FLOAT_LEAVES[] = {"x", "v.y", "pair.at.x", "0.N", "sin(iTime * N.0)"};
static const char *const FLOATS[] = {"((F + F) * 0.5)",
                                     "(F * F)",
                                     "sin(F + N.0)",
                                     "cos(F)",
                                     "tanh(F)",
                                     "atan(F, 1.5)",
                                     "exp(-abs(F))",
                                     "log(2.5 + F)",
                                     "sqrt(abs(F) * 0.5 + 0.3)",
                                     "pow(0.6 + 0.3 * F, 1.N)",
                                     "(F / (2.5 + F))",
                                     "min(F, F)",
                                     "mix(F, F, 0.N)",
                                     "smoothstep(-1.5, 1.5, F)",
                                     "(C ? F : -F)",
                                     "(dot(V, V) * 0.3)",
                                     "(length(V) * 0.5)",
                                     "v[I & 1]",
                                     "(float(I & 15) / 15.0)",
                                     "(asin(F * 0.5))"};
static const char *const VECTOR_LEAVES[] = {"v", "v.zxy", "vec3(pair.at, x)"};
static const char *const VECTORS[] = {"vec3(F, F, F)",
                                      "(cross(V, V) * 0.5)",
                                      "normalize(V + 2.0)",
                                      "(mat3(V, V, V) * V * 0.3)",
                                      "(V * mat3(F))",
                                      "clamp(V - V, -1.0, 1.0)",
                                      "(reflect(V, vec3(0.6, 0.8, 0)) * 0.6)"};
static const char *const CONDITION_LEAVES[] = {"((a & 1) == 0)", "(b > a)", "(steps > 2)",
                                               "((c & 6) != 2)", "true"};
static const char *const CONDITIONS[] = {"(I < I)",
                                         "((I & 3) == 1)",
                                         "(uint(I) >= uint(I))",
                                         "(C && C)",
                                         "(C || C)",
                                         "(C ^^ C)",
                                         "!C",
                                         "any(lessThan(ivec2(I, I) & 7, ivec2(2)))"};
static const char *const STATEMENT_LEAVES[] = {"a += I;",
                                               "b ^= I;",
                                               "c = c * 3 + I;",
                                               "shared_ += I;",
                                               "cells[(a & 63) % 5] += b;",
                                               "x = F;",
                                               "v = V;",
                                               "v[c & 1] = x;",
                                               "pair = Pair(I, V.xy);",
                                               "if (C) { c++; J }",
                                               "if (C) J",
                                               "if (C && ++shared_ > a) b++;",
                                               "K"};
static const char *const STATEMENTS[] = {
    "S S S",
    "if (C) { S S }",
    "if (C) { S } else { S S }",
    "if (C) { S J } else if (C) { S }",
    "for (int @ = 0; @ < 3; @++) { S a += @; S }",
    "for (int @ = a & 3; @ < 4; @++) { S S b += @; }",
    "for (int @ = 0; @ < steps; @++) { S c += cells[@]; }",
    "{ int @ = 0; while (@++ < 4 && C) { S S } }",
    "{ int @ = 0; do { S S } while (++@ < (b & 3)); }",
    "switch (I & 7) { case 0: S case 5: S break; default: S case 2: case 3: S break; case 6: S }"};

typedef struct {
    qn_rng rng;
    qn_buffer text;
    int32_t function, loops, counters;
    int32_t switches; /* That are open within the innermost loop. */
} author;

static const char *choose(author *by, const char *const *choices, int32_t count) {
    return choices[qn_rng_below(&by->rng, count)];
}

/* llvmpipe (Mesa 22.3) gets a `continue` wrong that leaves two switches, so none is written. */
static const char *jump(author *by) {
    static const char *const jumps[] = {"return a;", "if ((a & 31) == 7) discard;", "break;",
                                        "continue;"};
    const int32_t in_loop = QN_COUNT(jumps) - (by->switches > 1);
    return choose(by, jumps, by->loops > 0 ? in_loop : 2);
}

static const char *rule_for(author *by, char kind, bool leaf) {
    switch (kind) {
    case 'I':
        return leaf ? choose(by, QN_TABLE(INTEGER_LEAVES)) : choose(by, QN_TABLE(INTEGERS));
    case 'F':
        return leaf ? choose(by, QN_TABLE(FLOAT_LEAVES)) : choose(by, QN_TABLE(FLOATS));
    case 'V':
        return leaf ? choose(by, QN_TABLE(VECTOR_LEAVES)) : choose(by, QN_TABLE(VECTORS));
    case 'C':
        return leaf ? choose(by, QN_TABLE(CONDITION_LEAVES)) : choose(by, QN_TABLE(CONDITIONS));
    case 'S':
        return leaf ? choose(by, QN_TABLE(STATEMENT_LEAVES)) : choose(by, QN_TABLE(STATEMENTS));
    case 'J':
        return jump(by);
    default:
        return NULL;
    }
}

static bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

static void expand(author *by, const char *rule, int32_t depth) {
    const bool loops = strchr(rule, '@') != NULL;
    const int32_t counter = by->counters++;
    const int32_t switches = by->switches;
    by->loops += loops;
    by->switches = loops ? 0 : switches + (strstr(rule, "switch") != NULL);
    for (const char *at = rule; *at; at++) {
        const bool alone = (at == rule || !is_letter(at[-1])) && !is_letter(at[1]);
        const int32_t below = *at == 'S' || strpbrk(rule, ";{") == NULL ? depth - 1 : 2;
        const char *inner =
            alone ? rule_for(by, *at, below <= 0 || qn_rng_one_in(&by->rng, 5)) : NULL;
        if (inner) {
            expand(by, inner, below);
        } else if (*at == '@') {
            qn_buffer_print(&by->text, "i%d", counter);
        } else if (alone && *at == 'N') {
            qn_buffer_print(&by->text, "%d", 1 + qn_rng_below(&by->rng, 9));
        } else if (alone && *at == 'K' && by->function > 0) {
            qn_buffer_print(&by->text, "{ int got = f%d(c, b, x); a ^= got; }",
                            qn_rng_below(&by->rng, by->function));
        } else {
            qn_buffer_append(&by->text, alone && *at == 'K' ? ";" : at, 1);
        }
    }
    by->loops -= loops;
    by->switches = switches;
}

static qn_buffer write_program(uint64_t seed) {
    enum { FUNCTIONS = 3 };
    author by = {qn_rng_seed(seed)};
    qn_buffer_print(
        &by.text,
        "uniform int steps;\nuniform vec2 only;\nint shared_;\nstruct Pair { int n; vec2 at; };\n"
        "const int PRIMES[4] = int[](2, 3, 5, 7);\n");
    for (; by.function < FUNCTIONS; by.function++) {
        qn_buffer_print(&by.text,
                        "int f%d(int a, inout int b, inout float x) {\n"
                        "int c = a ^ b; int cells[5] = int[](a, b, c, 1, 2);\n"
                        "vec3 v = vec3(x, -x, 0.5); Pair pair = Pair(b, v.xz);\n",
                        by.function);
        expand(&by, "S\nS\n", 2 + by.function);
        qn_buffer_print(&by.text, "x = (x + v.x + v.y + pair.at.y) * 0.25;\n"
                                  "return a + c + pair.n + cells[1] + cells[4];\n}\n");
    }
    qn_buffer_print(
        &by.text,
        "void mainImage(out vec4 color, vec2 pixel) {\n"
        "pixel = only.x > 0.0 ? only : pixel;\n"
        "shared_ = 1; int b = int(pixel.y); float x = pixel.x / iResolution.x;\n"
        "int got = f2(int(pixel.x), b, x); got += 31 * f1(b, got, x); got += b + shared_;\n"
        "color = vec4(vec2(ivec2(got, got >> 8 ^ got >> 20) & 255) / 255.0, "
        "0.5 + 0.4 * x, 1.0);\n}\n");
    return by.text;
}

static void draw(qn_canvas *canvas, void *effect) {
    qn_canvas_set_time(canvas, 0.7);
    qn_shader_set(effect, "steps", 3);
    qn_canvas_effect(canvas, effect);
}

static bool differ(qn_color one, qn_color other) {
    return one.r != other.r || one.g != other.g || abs(one.b - other.b) > 2;
}

/* llvmpipe now and then goes wrong where neighbouring pixels go separate ways. So it is asked
 * again, with every pixel taking the part of this one. */
static qn_color second_opinion(qn_offscreen *gl, qn_shader *effect, int32_t x, int32_t y) {
    const float only[] = {(float)x + 0.5F, (float)(PICTURE_HEIGHT - y) - 0.5F};
    qn_shader_set_numbers(effect, "only", QN_TABLE(only));
    draw(qn_offscreen_begin(gl), effect);
    qn_offscreen_render(gl);
    qn_image image;
    assert_true(qn_renderer_read(qn_offscreen_renderer(gl), &image, NULL));
    const qn_color seen = image.pixels[0];
    qn_image_free(&image);
    return seen;
}

static int32_t count_differences(qn_shader *effect, const qn_image *found,
                                 const qn_image *expected) {
    qn_offscreen *gl = qn_offscreen_create(QN_RENDERER_GL, PICTURE_WIDTH, 1, NULL);
    int32_t count = 0;
    for (int32_t i = 0; i < PICTURE_WIDTH * PICTURE_HEIGHT; i++) {
        const qn_color pixel = found->pixels[i];
        count += differ(pixel, expected->pixels[i]) &&
                 differ(pixel, second_opinion(gl, effect, i % PICTURE_WIDTH, i / PICTURE_WIDTH));
    }
    qn_offscreen_destroy(gl);
    return count;
}

static void try_program(int32_t seed) {
    qn_buffer text = write_program((uint64_t)seed);
    qn_error err;
    qn_shader *effect = qn_shader_load(scratch_file("random.glsl", text.bytes).text, &err);
    assert_ok(effect, err);
    qn_image found = picture_by(QN_RENDERER_CPU, draw, effect);
    qn_image expected = picture_by(QN_RENDERER_GL, draw, effect);
    const int32_t differences = count_differences(effect, &found, &expected);
    if (differences > 0) {
        const qn_path kept = build_path("random.glsl");
        qn_file_write(kept.text, text.bytes, text.size, NULL);
        fail_msg("seed %d, in %s: %d pixels differ", seed, kept.text, differences);
    }
    qn_image_free(&found);
    qn_image_free(&expected);
    qn_shader_destroy(effect);
    qn_buffer_free(&text);
}

TEST(random_programs_agree) {
    use_scratch_cache();
    for (int32_t seed = 0; seed < sweep_size(3, 300); seed++) {
        qn_wide_force((qn_wide_set)(seed % QN_WIDE_SET_COUNT));
        try_program(seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
