/* The light on a triangle's corners, and the colors of its spans. */
#include "draw/pixel.h"
#include "draw/shot.h"

#include <string.h>

/* A car is lit as in a studio that turns with the camera, so no side of it is ever in the dark.
 * Over a track the sun stays where it is. */
void shot_aim_lights(struct shot *shot)
{
    const struct camera *camera = &shot->camera;
    struct vec back = vec_scale(camera->forward, -1), sun = {0.4, 0.8, 0.45};
    struct vec lamp =
        vec_along(vec_along(vec_scale(back, 0.45), camera->up, 0.8), camera->right, -0.4);
    shot->key_light = unit_or_up(shot->stage->is_car ? lamp : sun);
    shot->highlight = unit_or_up(vec_add(shot->key_light, back));
}

struct light {
    double strength;
    double sheen; /* white, so it shows the form of black paint too */
};

static struct light light_on(const struct shot *shot, struct vec normal)
{
    double facing = fabs(vec_dot(normal, shot->camera.forward));
    double sky = 0.64 + 0.12 * normal.y, fill = 0.24 * facing;
    double key = 0.44 * larger(vec_dot(normal, shot->key_light), 0);
    double gloss = larger(vec_dot(normal, shot->highlight), 0);
    for (int i = 0; i < 4; i++)
        gloss *= gloss;
    double rim = (1 - facing) * (1 - facing) * (0.5 + 0.5 * normal.y);
    return (struct light){sky + fill + key, 0.24 * gloss + 0.16 * rim};
}

void shot_color_corner(const struct shot *shot, const struct paint *paint,
                       const struct vertex *vertex, double side, double color[3])
{
    struct light light = {1, 0};
    if (!(paint->flags & PODFMT_MATERIAL_UNLIT))
        light = light_on(shot, vec_scale(vec_of_floats(vertex->normal), side));
    for (int c = 0; c < 3; c++) {
        double lit = (double)paint->color[c] * vertex->color[c] * light.strength;
        color[c] =
            paint->texture ? lit + light.sheen : 255 * (lit * (1 - light.sheen) + light.sheen);
    }
}

static void prepare(const struct shot *shot, const struct triangle *triangle,
                    struct surface *surface)
{
    const struct paint *paint = &shot->stage->paints[triangle->paint];
    struct shares shares = shares_of(shot->workspace->projected, triangle);
    double colors[3][3], u[3] = {0}, v[3] = {0};
    for (int c = 0; c < 3; c++) {
        const struct vertex *vertex = &shot->stage->vertices[triangle->corners[c]];
        shot_color_corner(shot, paint, vertex, side_seen(paint, &shares), colors[c]);
        if (paint->texture) {
            /* Less a half, since they are rounded to the nearest. */
            u[c] = (double)vertex->uv[0] * paint->texture->width - 0.5;
            v[c] = (double)vertex->uv[1] * paint->texture->height - 0.5;
        }
    }
    surface->keeps_texels = true;
    for (int i = 0; i < 9; i++)
        surface->keeps_texels &= colors[i / 3][i % 3] == 1;
    surface->paint = paint;
    surface->texture = paint->texture;
    surface->one = plane_of(&shares, 1, 1, 1);
    surface->u = plane_of(&shares, u[0], u[1], u[2]);
    surface->v = plane_of(&shares, v[0], v[1], v[2]);
    for (int c = 0; c < 3; c++)
        surface->color[c] = plane_of(&shares, colors[0][c], colors[1][c], colors[2][c]);
}

static void prepare_stroke(const struct paint *paint, struct surface *surface)
{
    *surface = (struct surface){.one.origin = 1, .paint = paint};
    for (int c = 0; c < 3; c++)
        surface->color[c].origin = 255 * (double)paint->color[c];
}

/* Most triangles end up hidden, so a surface is made only when a sample needs it. */
const struct surface *shot_surface(const struct shot *shot, uint32_t triangle)
{
    struct workspace *workspace = shot->workspace;
    uint32_t slot = triangle % KEPT_SURFACES;
    struct surface *surface = &workspace->kept_surfaces[slot];
    if (workspace->kept_triangles[slot] == triangle)
        return surface;
    workspace->kept_triangles[slot] = triangle;
    const struct triangle *face = &shot->stage->triangles[triangle & ~AS_STROKE];
    if (triangle & AS_STROKE)
        prepare_stroke(&shot->stage->paints[face->paint], surface);
    else
        prepare(shot, face, surface);
    return surface;
}

/* A plane along a span. */
struct ramp {
    float start, step;
};

static inline struct ramp ramp_of(const struct plane *plane, int32_t x, int32_t y)
{
    return (struct ramp){plane_at(plane, x, y), (float)plane->across};
}

static inline float ramp_at(struct ramp ramp, int32_t i)
{
    return ramp.start + ramp.step * (float)i;
}

static inline uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The nearest whole number is in the low 22 bits. Unlike a cast, this is defined for any value. */
static inline uint32_t rounded(float value)
{
    return bits_of(value + 0x1.8p23F);
}

/* From 0 to 255 in the low three bytes; the high one is junk. Only rounding makes a value negative.
 * The limit comes last: GCC does not vectorize floating point that follows a choice. */
static inline uint32_t channel(float value)
{
    float shifted = fabsf(value) + 0x1p23F, white = 0x1p23F + 255;
    return bits_of(shifted < white ? shifted : white);
}

static void shade_plain(const struct surface *s, int32_t x, int32_t y, int32_t count,
                        uint32_t *restrict colors)
{
    struct ramp one = ramp_of(&s->one, x, y), red = ramp_of(&s->color[0], x, y);
    struct ramp green = ramp_of(&s->color[1], x, y), blue = ramp_of(&s->color[2], x, y);
    for (int32_t i = 0; i < in_whole_lanes(count); i++) {
        float w = 1 / ramp_at(one, i);
        colors[i] = channel(ramp_at(red, i) * w) | channel(ramp_at(green, i) * w) << 8 |
                    channel(ramp_at(blue, i) * w) << 16 | OPAQUE_BITS;
    }
}

/* The fetch has a loop to itself, since it would keep the arithmetic from being vectorized. */
static void fetch_texels(const struct surface *s, int32_t x, int32_t y, int32_t count,
                         uint32_t *restrict colors)
{
    const struct texture *texture = s->texture;
    uint32_t width = texture->width, last_u = width - 1, last_v = texture->height - 1;
    struct ramp one = ramp_of(&s->one, x, y), u = ramp_of(&s->u, x, y), v = ramp_of(&s->v, x, y);
    for (int32_t i = 0; i < in_whole_lanes(count); i++) {
        float w = 1 / ramp_at(one, i);
        colors[i] =
            (rounded(ramp_at(v, i) * w) & last_v) * width + (rounded(ramp_at(u, i) * w) & last_u);
    }
    const uint32_t *texels = texture->texels;
    bool has_holes = s->paint->flags & (PODFMT_MATERIAL_CUTOUT | PODFMT_MATERIAL_BLEND);
    uint32_t alpha = has_holes ? 0 : OPAQUE_BITS;
    for (int32_t i = 0; i < in_whole_lanes(count); i++)
        colors[i] = texels[colors[i]] | alpha;
}

static void light_texels(const struct surface *s, int32_t x, int32_t y, int32_t count,
                         uint32_t *restrict colors)
{
    struct ramp one = ramp_of(&s->one, x, y), red = ramp_of(&s->color[0], x, y);
    struct ramp green = ramp_of(&s->color[1], x, y), blue = ramp_of(&s->color[2], x, y);
    for (int32_t i = 0; i < in_whole_lanes(count); i++) {
        float w = 1 / ramp_at(one, i);
        uint32_t texel = colors[i];
        colors[i] = (channel(ramp_at(red, i) * w * (float)(int32_t)(texel & 0xFF)) & 0xFF) |
                    channel(ramp_at(green, i) * w * (float)(int32_t)(texel >> 8 & 0xFF)) << 8 |
                    channel(ramp_at(blue, i) * w * (float)(int32_t)(texel >> 16 & 0xFF)) << 16 |
                    (texel & OPAQUE_BITS);
    }
}

void shade_span(const struct surface *surface, int32_t x, int32_t y, int32_t count,
                uint32_t *colors)
{
    if (surface->texture) {
        fetch_texels(surface, x, y, count, colors);
        if (!surface->keeps_texels)
            light_texels(surface, x, y, count, colors);
    } else {
        shade_plain(surface, x, y, count, colors);
    }
}
