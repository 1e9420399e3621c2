/* Geometry in doubles, and the one place where the games' axes become the scene's. Only arithmetic
 * that IEEE 754 defines exactly is used, so that a scene is the same under every compiler. */
#ifndef CORE_VECTOR_H
#define CORE_VECTOR_H

#include <math.h>
#include <podfmt/records.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

/* Both give `b` if `a` is not a number. */
static inline double larger(double a, double b)
{
    return a > b ? a : b;
}

static inline double smaller(double a, double b)
{
    return a < b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return smaller(larger(value, low), high);
}

struct vec {
    double x, y, z;
};

static inline struct vec vec_add(struct vec a, struct vec b)
{
    return (struct vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct vec vec_sub(struct vec a, struct vec b)
{
    return (struct vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vec vec_scale(struct vec a, double factor)
{
    return (struct vec){a.x * factor, a.y * factor, a.z * factor};
}

/* From `a`, so many times `b` further. */
static inline struct vec vec_along(struct vec a, struct vec b, double factor)
{
    return vec_add(a, vec_scale(b, factor));
}

/* `a` at 0, and `b` at 1. */
static inline struct vec vec_between(struct vec a, struct vec b, double part)
{
    return vec_along(a, vec_sub(b, a), part);
}

static inline double vec_dot(struct vec a, struct vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vec vec_cross(struct vec a, struct vec b)
{
    return (struct vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(struct vec a)
{
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance(struct vec a, struct vec b)
{
    return vec_length(vec_sub(a, b));
}

/* Zero stays zero. */
static inline struct vec vec_unit(struct vec a)
{
    double length = vec_length(a);
    return vec_scale(a, length > 0 ? 1 / length : 0);
}

static inline struct vec vec_mirror(struct vec a)
{
    return (struct vec){-a.x, a.y, a.z};
}

static inline struct vec vec_of_fx(podfmt_vec3 a)
{
    return vec_scale((struct vec){a.x, a.y, a.z}, 1.0 / PODFMT_FX_ONE);
}

static inline struct vec vec_of_floats(const float *a)
{
    return (struct vec){a[0], a[1], a[2]};
}

/* Adding zero turns -0 into 0, which has other bytes. */
static inline void vec_store(float *floats, struct vec a)
{
    floats[0] = (float)a.x + 0.0f;
    floats[1] = (float)a.y + 0.0f;
    floats[2] = (float)a.z + 0.0f;
}

/* The normal of an anticlockwise triangle, twice as long as its area. */
static inline struct vec vec_normal(struct vec a, struct vec b, struct vec c)
{
    return vec_cross(vec_sub(b, a), vec_sub(c, a));
}

static inline struct vec scene_from_pod(struct vec a)
{
    return (struct vec){a.y, a.z, a.x};
}

static inline struct vec pod_from_scene(struct vec a)
{
    return (struct vec){a.z, a.x, a.y};
}

static inline struct vec scene_from_lfs(struct vec a)
{
    return (struct vec){-a.x, a.z, a.y};
}

static inline struct vec lfs_from_scene(struct vec a)
{
    return scene_from_lfs(a);
}

struct bounds {
    struct vec low, high;
};

/* It holds nothing: its low lies above its high. */
#define NO_BOUNDS                                                                                  \
    ((struct bounds){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

static inline void bounds_add(struct bounds *bounds, struct vec a)
{
    struct vec low = bounds->low, high = bounds->high;
    bounds->low = (struct vec){smaller(a.x, low.x), smaller(a.y, low.y), smaller(a.z, low.z)};
    bounds->high = (struct vec){larger(a.x, high.x), larger(a.y, high.y), larger(a.z, high.z)};
}

static inline struct vec bounds_size(const struct bounds *bounds)
{
    return vec_sub(bounds->high, bounds->low);
}

static inline struct vec bounds_middle(const struct bounds *bounds)
{
    return vec_scale(vec_add(bounds->low, bounds->high), 0.5);
}

/* Where a thing's own axes point, and where its origin lies. */
struct frame {
    struct vec x, y, z, origin;
};

static inline struct frame frame_at(struct vec origin)
{
    return (struct frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, origin};
}

static inline struct vec frame_turn(const struct frame *frame, struct vec a)
{
    return vec_add(vec_add(vec_scale(frame->x, a.x), vec_scale(frame->y, a.y)),
                   vec_scale(frame->z, a.z));
}

static inline struct vec frame_place(const struct frame *frame, struct vec a)
{
    return vec_add(frame_turn(frame, a), frame->origin);
}

/* The opposite of frame_turn, for a frame that neither scales nor shears. */
static inline struct vec frame_turn_back(const struct frame *frame, struct vec a)
{
    return (struct vec){vec_dot(frame->x, a), vec_dot(frame->y, a), vec_dot(frame->z, a)};
}

static inline bool frame_mirrors(const struct frame *frame)
{
    return vec_dot(vec_cross(frame->x, frame->y), frame->z) < 0;
}

/* Where a surface's normal points, also in a frame that scales or mirrors. Of length 1 or 0. */
struct vec frame_turn_normal(const struct frame *frame, struct vec normal);

/* `inner` first, then `outer`. */
struct frame frame_within(const struct frame *outer, const struct frame *inner);

struct frame frame_of_transform(const float transform[12]);
void frame_to_transform(const struct frame *frame, float transform[12]);

/* For sin, cos and atan2, which each C library rounds in its own way. */
double sine(double angle);
double cosine(double angle);
double angle_of(double y, double x);

/* A scene's colors are sRGB, and light adds up in linear ones. Neither is cut off above 1. */
double linear_from_srgb(double value);
double srgb_from_linear(double value);

/* For an angle of which 65536 is one turn. */
double turn_sin(int32_t angle);
double turn_cos(int32_t angle);

/* The nearest fixed-point value, if there is one. */
bool fx_of_real(double value, podfmt_fx *fx);
bool fx_of_vec(struct vec a, podfmt_vec3 *fx);

#endif
