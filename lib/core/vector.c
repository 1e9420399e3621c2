#include "core/vector.h"

enum {
    QUARTER_TURN = 16384
};

struct vec frame_turn_normal(const struct frame *frame, struct vec normal)
{
    const struct frame cofactors = {vec_cross(frame->y, frame->z), vec_cross(frame->z, frame->x),
                                    vec_cross(frame->x, frame->y), frame->origin};
    return vec_scale(vec_unit(frame_turn(&cofactors, normal)), frame_mirrors(frame) ? -1 : 1);
}

struct frame frame_within(const struct frame *outer, const struct frame *inner)
{
    return (struct frame){frame_turn(outer, inner->x), frame_turn(outer, inner->y),
                          frame_turn(outer, inner->z), frame_place(outer, inner->origin)};
}

struct frame frame_of_transform(const float transform[12])
{
    const float *m = transform;
    return (struct frame){
        {m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}, {m[3], m[7], m[11]}};
}

void frame_to_transform(const struct frame *frame, float transform[12])
{
    const struct vec columns[4] = {frame->x, frame->y, frame->z, frame->origin};
    for (size_t i = 0; i < 4; i++) {
        /* Adding zero turns -0 into 0. */
        transform[i] = (float)columns[i].x + 0.0f;
        transform[4 + i] = (float)columns[i].y + 0.0f;
        transform[8 + i] = (float)columns[i].z + 0.0f;
    }
}

double sine(double angle)
{
    double x = angle - 2 * PI * floor(angle / (2 * PI) + 0.5);
    double term = x, sum = x;
    for (int n = 3; n < 30; n += 2) {
        term *= -x * x / (n * (n - 1));
        sum += term;
    }
    return sum;
}

double cosine(double angle)
{
    return sine(angle + PI / 2);
}

double angle_of(double y, double x)
{
    if (y == 0)
        return x < 0 ? PI : 0;
    /* The series is quick only for small angles, so halve this one three times. */
    double tangent = y / (fabs(x) + sqrt(x * x + y * y));
    for (int i = 0; i < 2; i++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double power = tangent, sum = 0;
    for (int n = 1; n < 24; n += 2) {
        sum += power / n;
        power *= -tangent * tangent;
    }
    double angle = clamp(8 * sum, -PI / 2, PI / 2);
    return x < 0 ? copysign(PI, y) - angle : angle;
}

/* The root of a number above 0, by Newton's method. */
static double root_of(double value, int degree)
{
    int exponent;
    (void)frexp(value, &exponent);
    double root = ldexp(1, exponent / degree + 1);
    for (;;) {
        double power = 1;
        for (int i = 1; i < degree; i++)
            power *= root;
        double next = ((degree - 1) * root + value / power) / degree;
        if (!(next < root))
            return root;
        root = next;
    }
}

double linear_from_srgb(double value)
{
    if (!(value > 0.04045))
        return larger(value, 0) / 12.92;
    double base = (value + 0.055) / 1.055;
    return base * base * root_of(base * base, 5);
}

double srgb_from_linear(double value)
{
    if (!(value > 0.0031308))
        return larger(value, 0) * 12.92;
    double third = root_of(value, 3);
    return 1.055 * third * sqrt(sqrt(third)) - 0.055;
}

/* By the series, since each C library's sin rounds in its own way. */
double turn_sin(int32_t angle)
{
    uint32_t quarter = (uint32_t)angle / QUARTER_TURN % 4, rest = (uint32_t)angle % QUARTER_TURN;
    double x = (quarter % 2 ? QUARTER_TURN - rest : rest) * (1.5707963267948966 / QUARTER_TURN);
    double sum = 1;
    for (int n = 21; n > 1; n -= 2)
        sum = 1 - sum * x * x / (n * (n - 1));
    return quarter < 2 ? sum * x : -sum * x;
}

double turn_cos(int32_t angle)
{
    return turn_sin(angle % (4 * QUARTER_TURN) + QUARTER_TURN);
}

bool fx_of_real(double value, podfmt_fx *fx)
{
    double rounded = round(value * PODFMT_FX_ONE);
    if (!(fabs(rounded) <= INT32_MAX))
        return false;
    *fx = (podfmt_fx)rounded;
    return true;
}

bool fx_of_vec(struct vec a, podfmt_vec3 *fx)
{
    return fx_of_real(a.x, &fx->x) && fx_of_real(a.y, &fx->y) && fx_of_real(a.z, &fx->z);
}
