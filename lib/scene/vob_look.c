#include "scene/vob_look.h"

enum {
    QUARTER_TURNS = 3,
    FLIPPED = 4,
    PAGE_UNITS = 64
};

static void turn(double *a, double *b, double sin, double cos)
{
    double turned = *a * cos - *b * sin;
    *b = *a * sin + *b * cos;
    *a = turned;
}

static struct vec turned(struct vec a, const int16_t rotation[3])
{
    turn(&a.z, &a.x, turn_sin(rotation[1]), turn_cos(rotation[1]));
    turn(&a.y, &a.z, turn_sin(rotation[0]), turn_cos(rotation[0]));
    turn(&a.x, &a.y, turn_sin(rotation[2]), turn_cos(rotation[2]));
    return a;
}

struct frame vob_object_frame(const struct vob *vob, uint32_t index)
{
    struct frame car = frame_at(vec_of_fx(vob_object_at(vob, 0)->position));
    if (index == 0)
        return car;
    const struct vob_object *object = vob_object_at(vob, index);
    return (struct frame){turned(car.x, object->rotation), turned(car.y, object->rotation),
                          turned(car.z, object->rotation),
                          vec_add(car.origin, vec_of_fx(object->position))};
}

bool vob_is_doubled(const struct vob *vob, uint32_t index)
{
    return index > 0 && vob_object_at(vob, index)->flags & PODFMT_VOB_MIRRORED;
}

bool vob_read_corners(const struct vob_object *object, const podfmt_vob_triangle *triangle,
                      struct vec corners[3])
{
    const podfmt_vob_point *points = object->points.items;
    for (size_t i = 0; i < 3; i++) {
        uint32_t index = triangle->points[i] & PODFMT_VOB_POINT_MASK;
        if (index >= object->points.count)
            return false;
        corners[i] = vec_of_fx(points[index].position);
        if (triangle->points[i] & PODFMT_VOB_NEGATE_X)
            corners[i] = vec_mirror(corners[i]);
    }
    return true;
}

bool vob_projects_x(uint8_t direction)
{
    return direction != FROM_RIGHT && direction != FROM_LEFT;
}

static const void *item_or_null(const struct list *list, uint32_t index, size_t size)
{
    return index < list->count ? (const uint8_t *)list->items + index * size : NULL;
}

/* Without the flag, a rectangle that lies about evenly across the middle spans both halves too: the
 * number plates of XR have one, which just fits them with their mirrored copies. */
bool vob_spans(const struct vob_mapping *mapping, const struct vob_page *page)
{
    double low = smaller(mapping->u1, mapping->u2), high = larger(mapping->u1, mapping->u2);
    return mapping->flags & VOB_MAPPING_SPANS ||
           (page->skin != 1 && mapping->mirror_cutout == mapping->cutout && -low > high / 2 &&
            high > -low / 2);
}

struct vob_look vob_find_look(const struct vob_object *object, uint32_t color, bool mirrored)
{
    struct vob_look look = {.color = item_or_null(&object->colors, color, sizeof *look.color)};
    if (look.color)
        look.mapping = item_or_null(&object->mappings, look.color->mapping, sizeof *look.mapping);
    const struct vob_mapping *mapping = look.mapping;
    if (!mapping)
        return look;

    bool projects = mapping->direction >= FROM_FRONT && mapping->direction <= FROM_UNDER &&
                    mapping->u1 != mapping->u2 && mapping->v1 != mapping->v2;
    look.mirrored = mirrored && projects &&
                    (mapping->mirror_cutout != mapping->cutout ||
                     (!(mapping->flags & VOB_MAPPING_SPANS) && vob_projects_x(mapping->direction)));
    look.cutout =
        item_or_null(&object->cutouts, look.mirrored ? mapping->mirror_cutout : mapping->cutout,
                     sizeof *look.cutout);
    if (look.cutout)
        look.page = item_or_null(&object->pages, look.cutout->page, sizeof *look.page);
    look.textured = projects && look.page && (look.page->skin == 1 || look.page->name[0]);
    look.sin = turn_sin(-mapping->angle);
    look.cos = turn_cos(-mapping->angle);
    return look;
}

void vob_project(const struct vob_look *look, struct vec point, double *u, double *v)
{
    *u = *v = 0;
    if (!look->textured)
        return;
    const struct vob_mapping *mapping = look->mapping;
    const struct vob_cutout *cutout = look->cutout;
    if (look->mirrored && !vob_spans(mapping, look->page))
        point = vec_mirror(point);
    point = vec_scale(point, PODFMT_FX_ONE);

    const double across[] = {0, -point.x, point.x, point.y, -point.y, point.x, -point.x};
    double u1 = mapping->u1, u2 = mapping->u2, v1 = mapping->v1, v2 = mapping->v2;
    double a = across[mapping->direction] - (u1 + u2) / 2;
    double b = (mapping->direction >= FROM_TOP ? point.y : point.z) - (v1 + v2) / 2;
    turn(&a, &b, look->sin, look->cos);

    double s = cutout->x + (a / (u2 - u1) + 0.5) * cutout->width;
    double t = cutout->y + (b / (v2 - v1) + 0.5) * cutout->height;
    if (cutout->orientation & FLIPPED)
        s = PAGE_UNITS - s;
    for (int i = 0; i < (cutout->orientation & QUARTER_TURNS); i++) {
        double before = s;
        s = PAGE_UNITS - t;
        t = before;
    }
    *u = s / PAGE_UNITS;
    *v = 1 - t / PAGE_UNITS;
}
