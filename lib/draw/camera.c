#include "draw/camera.h"

#define DEFAULT_YAW 0.9
#define CAR_PITCH 0.4
#define TRACK_PITCH 0.75

/* Focal lengths, in the picture's shorter side: 28 degrees flatter a car, and 60 suit a road. */
#define CAR_LENS 2.0
#define TRACK_LENS 0.866

/* The part of the picture that the model may take. */
#define FILL 0.92

/* From the pole position, in meters. */
#define START_BEHIND 6.0
#define START_ABOVE 2.4
#define START_LOOKS_AHEAD 24.0

static void turn(struct camera *camera, double yaw, double pitch)
{
    struct vec back = {sine(yaw), 0, cosine(yaw)}, sky = {0, 1, 0};
    camera->yaw = yaw;
    camera->pitch = pitch;
    camera->right = (struct vec){back.z, 0, -back.x};
    camera->forward = vec_along(vec_scale(back, -cosine(pitch)), sky, -sine(pitch));
    camera->up = vec_cross(camera->right, camera->forward);
}

/* The view's own angles come first. */
static void look(struct camera *camera, const struct view *view, struct vec toward)
{
    double level = sqrt(toward.x * toward.x + toward.z * toward.z);
    turn(camera, view->has_yaw ? view->yaw : angle_of(-toward.x, -toward.z),
         view->has_pitch ? view->pitch : angle_of(-toward.y, level));
}

/* How far the model reaches from its middle along each of four directions. With `spun`, it counts
 * as turning about its upright axis, so that the result is the same at every yaw. */
static void measure(const podfmt_stage *stage, const struct vec ways[4], bool spun, double reach[4])
{
    struct vec middle = bounds_middle(&stage->box), to[4];
    for (int i = 0; i < 4; i++) {
        struct vec way = ways[i];
        to[i] = spun ? (struct vec){sqrt(way.x * way.x + way.z * way.z), way.y, 0} : way;
        reach[i] = radius_of(&stage->box) / 1000;
    }
    for (uint32_t p = 0; p < stage->part_count; p++) {
        const struct stage_part *part = &stage->parts[p];
        for (uint32_t n = 0; is_solid(part) && n < part->vertex_count; n++) {
            struct vec v =
                vec_sub(vec_of_floats(stage->vertices[part->first_vertex + n].position), middle);
            if (spun)
                v.x = sqrt(v.x * v.x + v.z * v.z);
            for (int i = 0; i < 4; i++)
                reach[i] = larger(vec_dot(v, to[i]), reach[i]);
        }
    }
}

/* Backs away until the picture's four sides clear the model. */
static void fit_whole(struct camera *camera, const podfmt_stage *stage, const struct view *view)
{
    double wide = FILL * view->width / 2 / camera->scale;
    double tall = FILL * view->height / 2 / camera->scale;
    struct vec back = vec_scale(camera->forward, -1);
    struct vec sides[4] = {
        vec_along(back, camera->right, 1 / wide), vec_along(back, camera->right, -1 / wide),
        vec_along(back, camera->up, 1 / tall), vec_along(back, camera->up, -1 / tall)};
    double reach[4];
    measure(stage, sides, stage->is_car, reach);

    /* Perspective enlarges the near side, so the middle of the outline is not the model's. */
    double across = (reach[0] - reach[1]) / 2 * wide, raised = (reach[2] - reach[3]) / 2 * tall;
    double distance = larger(reach[0] + reach[1], reach[2] + reach[3]) / 2;
    struct vec aim =
        vec_along(vec_along(bounds_middle(&stage->box), camera->right, across), camera->up, raised);
    camera->eye = vec_along(aim, back, distance);
}

static void fit_map(struct camera *camera, const podfmt_stage *stage, const struct view *view)
{
    double north = stage->is_pod ? -PI / 2 : PI;
    turn(camera, view->has_yaw ? view->yaw : north, PI / 2);
    struct vec sides[4] = {camera->right, vec_scale(camera->right, -1), camera->up,
                           vec_scale(camera->up, -1)};
    double reach[4];
    measure(stage, sides, false, reach);
    camera->is_map = true;
    camera->scale =
        FILL * smaller(view->width / (reach[0] + reach[1]), view->height / (reach[2] + reach[3]));
    camera->eye = vec_along(bounds_middle(&stage->box), camera->right, (reach[0] - reach[1]) / 2);
    camera->eye = vec_along(camera->eye, camera->up, (reach[2] - reach[3]) / 2);
    if (view->has_eye)
        camera->eye = stage_from_file(stage, view->eye);
    camera->eye.y = stage->box.high.y;
}

static podfmt_status stand_at_start(struct camera *camera, const podfmt_stage *stage,
                                    const struct view *view, podfmt_error *error)
{
    struct start start = stage->starts[view->reverse];
    if (!start.exists) {
        start = stage->starts[!view->reverse];
        start.forward = vec_scale(start.forward, -1);
    }
    if (!start.exists)
        return error_set(error, PODFMT_ERROR_VALUE,
                         "--view start needs a start slot, and this file has none; choose top, "
                         "or give an eye");
    camera->eye = vec_along(start.position, start.forward, -START_BEHIND);
    camera->eye.y += START_ABOVE;
    look(camera, view,
         vec_sub(vec_along(start.position, start.forward, START_LOOKS_AHEAD), camera->eye));
    if (view->has_eye)
        camera->eye = stage_from_file(stage, view->eye);
    return PODFMT_OK;
}

podfmt_status place_camera(const podfmt_stage *stage, const struct view *view,
                           struct camera *camera, podfmt_error *error)
{
    *camera = (struct camera){.scale = smaller(view->width, view->height) *
                                       (stage->is_car ? CAR_LENS : TRACK_LENS),
                              .near = smaller(radius_of(&stage->box) / 100, 0.05)};
    podfmt_status status = PODFMT_OK;
    if (view->stand == FROM_THE_TOP) {
        fit_map(camera, stage, view);
    } else if (view->stand == FROM_THE_START) {
        status = stand_at_start(camera, stage, view, error);
    } else if (view->has_eye) {
        camera->eye = stage_from_file(stage, view->eye);
        look(camera, view, vec_sub(bounds_middle(&stage->box), camera->eye));
    } else {
        double pitch = stage->is_car ? CAR_PITCH : TRACK_PITCH;
        turn(camera, view->has_yaw ? view->yaw : DEFAULT_YAW,
             view->has_pitch ? view->pitch : pitch);
        fit_whole(camera, stage, view);
    }
    camera->scale *= view->zoom;
    return status;
}

void describe_camera(const podfmt_stage *stage, const struct camera *camera, double zoom,
                     podfmt_camera *found)
{
    double distance = camera->is_map ? 1 : vec_distance(bounds_middle(&stage->box), camera->eye);
    *found = (podfmt_camera){.yaw = camera->yaw,
                             .pitch = camera->pitch,
                             .zoom = zoom,
                             .pixel = distance / camera->scale,
                             .radius = radius_of(&stage->box)};
    stage_to_file(stage, camera->eye, found->eye);
    stage_to_file(stage, camera->right, found->right);
    stage_to_file(stage, camera->up, found->up);
    stage_to_file(stage, camera->forward, found->forward);
}
