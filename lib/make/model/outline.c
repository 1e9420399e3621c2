#include "make/model/outline.h"

#include <string.h>

void outline_start(struct outline *outline)
{
    outline->count = 0;
    for (size_t i = 0; i < OUTLINE_DIRECTIONS; i++) {
        double angle = 2 * PI * (double)i / OUTLINE_DIRECTIONS;
        outline->directions[i] = (struct vec){cosine(angle), sine(angle), 0};
        outline->reaches[i] = -HUGE_VAL;
    }
}

void outline_add(struct outline *outline, double x, double y)
{
    outline->count = OUTLINE_DIRECTIONS;
    for (size_t i = 0; i < OUTLINE_DIRECTIONS; i++) {
        double reach = x * outline->directions[i].x + y * outline->directions[i].y;
        if (reach > outline->reaches[i]) {
            outline->reaches[i] = reach;
            outline->corners[i] = (struct vec){x, y, 0};
        }
    }
}

static double area_of_corner(const struct outline *outline, uint32_t i)
{
    const struct vec *at = outline->corners;
    uint32_t count = outline->count;
    return vec_normal(at[(i + count - 1) % count], at[i], at[(i + 1) % count]).z / 2;
}

void outline_close(struct outline *outline, uint32_t most)
{
    double width = outline->reaches[0] + outline->reaches[OUTLINE_DIRECTIONS / 2];
    while (outline->count > 0) {
        uint32_t least = 0;
        for (uint32_t i = 1; i < outline->count; i++)
            least = area_of_corner(outline, i) < area_of_corner(outline, least) ? i : least;
        if (outline->count <= most && area_of_corner(outline, least) > 1e-9 * width * width)
            return;
        outline->count--;
        memmove(outline->corners + least, outline->corners + least + 1,
                (outline->count - least) * sizeof *outline->corners);
    }
}

double outline_area(const struct outline *outline, struct vec *center)
{
    const struct vec *at = outline->corners;
    struct vec sum = {0, 0, 0};
    double area = 0;
    for (uint32_t i = 2; i < outline->count; i++) {
        double part = vec_normal(at[0], at[i - 1], at[i]).z / 2;
        sum = vec_along(sum, vec_add(vec_add(at[0], at[i - 1]), at[i]), part / 3);
        area += part;
    }
    *center = vec_scale(sum, area > 0 ? 1 / area : 0);
    return area;
}
