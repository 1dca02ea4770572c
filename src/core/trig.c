/* Trigonometry from Taylor series in plain double arithmetic, which IEEE 754 fixes to the bit. */
#include <quoin/maths.h>

static const double PI = 3.14159265358979323846;
static const double LN_2 = 0.69314718055994530942;

/* Terms that bring each series to the last bit of a float or a double. */
enum { FLOAT_TERMS = 5, DOUBLE_TERMS = 9, EXP_TERMS = 10 };

/* 1 / (n (n + 1)) for n from 1: the ratio between neighbouring terms of sine and cosine. */
static const double STEP[] = {0,         1.0 / 2,   1.0 / 6,   1.0 / 12,  1.0 / 20,
                              1.0 / 30,  1.0 / 42,  1.0 / 56,  1.0 / 72,  1.0 / 90,
                              1.0 / 110, 1.0 / 132, 1.0 / 156, 1.0 / 182, 1.0 / 210,
                              1.0 / 240, 1.0 / 272, 1.0 / 306, 1.0 / 342};

/* sin(angle + quarters * pi / 2). */
static inline double turned_sine(double angle, int64_t quarters, int32_t terms) {
    double turns = angle * (2 / PI);
    if (!(fabs(turns) < 1e15)) {
        return 0;
    }
    int64_t nearest = (int64_t)(turns + (turns < 0 ? -0.5 : 0.5));
    double x = angle - (double)nearest * (PI / 2);
    uint64_t quadrant = (uint64_t)(nearest + quarters) % 4;
    int32_t is_cosine = (int32_t)(quadrant % 2);
    double square = x * x;
    double sum = 1;
    for (int32_t term = terms; term > 0; term--) {
        sum = 1 - square * STEP[2 * term - is_cosine] * sum;
    }
    double value = is_cosine ? sum : x * sum;
    return quadrant < 2 ? value : -value;
}

/* atan(x) for x from 0 to 1. */
static inline double arctangent(double x, int32_t terms) {
    /* Two halvings of the angle bring x under 0.2, where the series is quick. */
    x = x / (1 + sqrt(1 + x * x));
    x = x / (1 + sqrt(1 + x * x));
    double square = x * x;
    double sum = 0;
    for (int32_t term = terms + 2; term >= 0; term--) {
        sum = 1.0 / (2 * term + 1) - square * sum;
    }
    return 4 * x * sum;
}

static inline double direction(double y, double x, int32_t terms) {
    double across = fabs(x);
    double up = fabs(y);
    if (across == 0 && up == 0) {
        return 0;
    }
    double angle =
        up <= across ? arctangent(up / across, terms) : PI / 2 - arctangent(across / up, terms);
    angle = x < 0 ? PI - angle : angle;
    return y < 0 ? -angle : angle;
}

float qn_sin(float angle) {
    return (float)turned_sine(angle, 0, FLOAT_TERMS);
}

float qn_cos(float angle) {
    return (float)turned_sine(angle, 1, FLOAT_TERMS);
}

float qn_atan2(float y, float x) {
    return (float)direction(y, x, FLOAT_TERMS);
}

double qn_sin_precise(double angle) {
    return turned_sine(angle, 0, DOUBLE_TERMS);
}

double qn_cos_precise(double angle) {
    return turned_sine(angle, 1, DOUBLE_TERMS);
}

double qn_atan2_precise(double y, double x) {
    return direction(y, x, DOUBLE_TERMS);
}

float qn_exp(float x) {
    double power = qn_clampf(x, -100, 88);
    double doublings = round(power / LN_2);
    double rest = power - doublings * LN_2;
    double sum = 1;
    for (int32_t term = EXP_TERMS; term > 0; term--) {
        sum = 1 + rest * sum / term;
    }
    return (float)ldexp(sum, (int)doublings);
}

float qn_wrap_angle(float angle) {
    if (fabsf(angle) <= QN_PI) {
        return angle;
    }
    return (float)(angle - 2 * PI * round(angle / (2 * PI)));
}
