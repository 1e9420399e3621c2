/* A camera that drives. It keeps no state: each call takes a place and gives the next.
 *
 * A driver feels the way some meters ahead. If a wall or the ground's edge is there, the least turn
 * that is clear is taken, so the camera glides along them. Lengths are in meters. */
#include "course.h"
#include "entry.h"
#include "host.h"

#define EYE_HEIGHT 2.4 /* as in the view from the start */
#define LOOK_DOWN 0.08 /* and so is this, in radians */
#define BUMPER 0.8     /* a lower wall is a curb */
#define HALF_WIDTH 1.0
#define STRIDE 1.0
#define CLIMB 1.4   /* the most that one stride rises */
#define DESCENT 2.5 /* and sinks; more is a fall */
#define CRACK 0.75  /* a gap in the ground that does not count */
#define SWERVE (PI / 18)
#define TURN_RATE 0.07  /* radians for a meter along a wall */
#define PITCH_RATE 0.12 /* the share of the way to the road's slope, for a meter */
#define AIMED_AT 1.25   /* how much better a road beside a click must be than that under it */
#define LAP_SMOOTHING 5.0
#define LAP_LOOKS_AHEAD 16.0

enum {
    STRIDES_FELT = 4,
    STRIDES_SEEN = 10,
    SWERVES_BEFORE_A_FALL = 4,
    MOST_SWERVES = 8,
    LONGEST_MOVE = 50,
    LONGEST_RUN = 60, /* strides that show a landing place to be a road */
    HEADINGS = 12
};

struct pose {
    struct vec foot;
    double yaw, pitch;
};

static struct vec raised(struct vec point, double height)
{
    return (struct vec){point.x, point.y + height, point.z};
}

static struct vec heading(double yaw)
{
    return (struct vec){-sine(yaw), 0, -cosine(yaw)};
}

static double pitch_along(struct vec way)
{
    return LOOK_DOWN - angle_of(way.y, sqrt(way.x * way.x + way.z * way.z));
}

/* Moves `foot` by up to a stride, if the way is clear. */
static bool step(const struct course *course, struct vec *foot, struct vec way, double length,
                 bool may_fall)
{
    struct vec to = vec_along(*foot, way, length), ground;
    bool is_level = false;
    for (int i = 0; i < 3 && !is_level; i++)
        is_level =
            find_ground(course, raised(vec_along(to, way, i * CRACK), CLIMB), false, &ground) &&
            ground.y > foot->y - DESCENT;
    if (is_level)
        to.y = ground.y;
    else if (may_fall && find_ground(course, to, false, &ground))
        to.y -= length;
    else
        return false;
    if (meets_wall(course, raised(*foot, BUMPER), raised(to, BUMPER)))
        return false;
    *foot = to;
    return true;
}

/* Takes up to `most` strides, and tells how many. */
static int walk(const struct course *course, struct vec *foot, double yaw, int most, bool may_fall)
{
    int count = 0;
    while (count < most && step(course, foot, heading(yaw), STRIDE, may_fall))
        count++;
    return count;
}

static bool is_clear(const struct course *course, struct vec foot, double yaw, bool may_fall)
{
    if (walk(course, &foot, yaw, STRIDES_FELT, may_fall) < STRIDES_FELT)
        return false;
    struct vec left = foot, right = foot;
    return step(course, &left, heading(yaw + PI / 2), HALF_WIDTH, may_fall) &&
           step(course, &right, heading(yaw - PI / 2), HALF_WIDTH, may_fall);
}

/* A drop straight ahead is taken, as the game's jumps are, unless a slight turn avoids it. */
static bool advance(const struct course *course, struct vec *foot, double yaw, double length,
                    double *swerve)
{
    for (int i = 0; i <= 2 * MOST_SWERVES; i++) {
        int swerves = i % 2 ? (i + 1) / 2 : -i / 2;
        *swerve = 0;
        if (i == 2 * SWERVES_BEFORE_A_FALL + 1 && is_clear(course, *foot, yaw, true))
            return step(course, foot, heading(yaw), length, true);
        *swerve = swerves * SWERVE;
        if (is_clear(course, *foot, yaw + *swerve, false) &&
            step(course, foot, heading(yaw + *swerve), length, false))
            return true;
    }
    return false;
}

static double road_pitch(const struct course *course, struct vec foot, double yaw)
{
    struct vec ahead = foot;
    int strides = walk(course, &ahead, yaw, STRIDES_SEEN, false);
    return strides < STRIDES_FELT ? LOOK_DOWN : pitch_along(vec_sub(ahead, foot));
}

static void put_pose(const struct course *course, struct pose pose)
{
    put_record();
    put_point("eye", &course->troupe, raised(pose.foot, EYE_HEIGHT));
    put_number("yaw", pose.yaw);
    put_number("pitch", pose.pitch);
}

static struct vec from_file(const struct course *course, double x, double y, double z)
{
    return frame_turn_back(&course->troupe.axes, (struct vec){x, y, z});
}

/* Gives the camera after `meters` ahead or back, and whether it is stuck. */
void web_drive(double x, double y, double z, double yaw, double pitch, double meters)
{
    const struct course *course = the_course();
    struct vec ground;
    if (!course || !find_ground(course, from_file(course, x, y, z), true, &ground))
        return;
    struct pose pose = {raised(from_file(course, x, y, z), -EYE_HEIGHT), yaw, pitch};
    bool is_beside = fabs(ground.x - pose.foot.x) + fabs(ground.z - pose.foot.z) > 2 * CRACK;
    if (is_beside || ground.y > pose.foot.y)
        pose.foot = ground;
    double distance = smaller(fabs(meters), LONGEST_MOVE), swerve;
    int steps = (int)ceil(distance / STRIDE);
    bool moves = true;
    for (int i = 0; i < steps && moves; i++) {
        double length = distance / steps;
        moves = advance(course, &pose.foot, pose.yaw + (meters < 0 ? PI : 0), length, &swerve);
        if (moves && meters > 0)
            pose.yaw += clamp(swerve, -TURN_RATE * length, TURN_RATE * length);
    }
    double share = smaller(PITCH_RATE * distance, 1);
    pose.pitch += share * (road_pitch(course, pose.foot, pose.yaw) - pose.pitch);
    put_pose(course, pose);
    put_number("stuck", !moves);
}

/* A line may lie a little over the road or under it. */
static struct pose pose_on(const struct course *course, const struct route *route, double meters)
{
    struct vec sum = {0, 0, 0}, ground;
    for (int i = -2; i <= 2; i++)
        sum = vec_add(sum, route_point(route, meters + i * LAP_SMOOTHING / 2));
    struct vec foot = vec_scale(sum, 0.2);
    struct vec way = vec_sub(route_point(route, meters + LAP_LOOKS_AHEAD),
                             route_point(route, meters - LAP_SMOOTHING));
    if (find_ground(course, raised(foot, DESCENT), false, &ground) && ground.y > foot.y - DESCENT)
        foot = ground;
    return (struct pose){foot, angle_of(-way.x, -way.z), pitch_along(way)};
}

static const struct route *route_of(const struct course *course, uint32_t reverse)
{
    return course && course->routes[reverse != 0].count ? &course->routes[reverse != 0] : NULL;
}

/* Gives the camera at `meters` from the lap's start, and the meters that are left. */
void web_lap(uint32_t reverse, double meters)
{
    const struct course *course = the_course();
    const struct route *route = route_of(course, reverse);
    if (!route)
        return;
    put_pose(course, pose_on(course, route, route->start + meters));
    put_number("left", route_length(route) - meters);
}

/* Gives the meters from the lap's start to the place on it that is nearest to a point. */
void web_place_in_lap(uint32_t reverse, double x, double y, double z)
{
    const struct course *course = the_course();
    const struct route *route = route_of(course, reverse);
    if (!route)
        return;
    double meters = route_nearest(route, from_file(course, x, y, z), 1) - route->start;
    put_record();
    put_number("meters", meters < 0 ? meters + route_length(route) : meters);
}

struct landing {
    struct pose pose;
    double score;
};

/* The road is where one can drive furthest, and it runs that way. */
static void try_ground(const struct course *course, struct vec foot, double yaw,
                       struct landing *best)
{
    for (int i = 0; i < HEADINGS; i++) {
        double turn = i * PI / HEADINGS;
        struct vec ahead = foot, behind = foot;
        turn -= turn > PI / 2 ? PI : 0;
        int before = walk(course, &ahead, yaw + turn, LONGEST_RUN, false);
        int after = walk(course, &behind, yaw + turn + PI, LONGEST_RUN, false);
        double score = before + after - fabs(turn) / PI;
        turn += before < STRIDES_SEEN && after > before ? PI : 0;
        if (score > best->score)
            *best = (struct landing){{foot, yaw + turn, 0}, score};
    }
}

/* Under a point there may be a roof, a bridge and a road. */
static void try_levels(const struct course *course, struct vec from, double yaw,
                       struct landing *best)
{
    struct vec foot;
    for (int i = 0; i < 4 && best->score < 1.5 * LONGEST_RUN; i++) {
        if (!find_ground(course, from, false, &foot))
            return;
        try_ground(course, foot, yaw, best);
        from = raised(foot, -EYE_HEIGHT);
    }
}

/* Gives a camera on the road under a point, or up to `reach` beside that; or else on the nearest
 * ground. It faces as the lap does, or as nearly as the road allows like `yaw`. */
void web_land(uint32_t reverse, double x, double y, double z, double yaw, double reach)
{
    const struct course *course = the_course();
    const struct route *route = route_of(course, reverse);
    if (!course)
        return;
    struct vec from = from_file(course, x, y, z), foot;
    if (route) {
        struct pose pose = pose_on(course, route, route_nearest(route, from, 0.01));
        if (hypot(pose.foot.x - from.x, pose.foot.z - from.z) <= reach) {
            put_pose(course, pose);
            return;
        }
    }
    struct landing best = {.score = -HUGE_VAL};
    try_levels(course, from, yaw, &best);
    best.score *= AIMED_AT;
    for (int i = 0; i < 12 && reach > 0; i++)
        try_levels(course, vec_along(from, heading(i * PI / 3), i < 6 ? reach / 2 : reach), yaw,
                   &best);
    if (best.score < 0 && find_ground(course, from, true, &foot))
        try_ground(course, foot, yaw, &best);
    if (best.score == -HUGE_VAL)
        return;
    best.pose.pitch = road_pitch(course, best.pose.foot, best.pose.yaw);
    put_pose(course, best.pose);
}

/* Gives how far a point is from the ground. */
void web_altitude(double x, double y, double z)
{
    const struct course *course = the_course();
    struct vec ground;
    if (!course || !find_ground(course, from_file(course, x, y, z), true, &ground))
        return;
    put_record();
    put_number("meters", vec_distance(ground, from_file(course, x, y, z)));
}
