/* The values of our own COMET, as examples/designs/comet.c has them. The game's units are not
 * known; these would suit a real car, in kilograms and meters. */
#include "make/car/new_car.h"

#define AXLE 1.4 /* from the middle */
#define TIRE 0.39
#define SILL 0.13

#define FX(value) ((podfmt_fx)((value)*PODFMT_FX_ONE + ((value) < 0 ? -0.5 : 0.5)))

static struct part usual_wheel(uint32_t index)
{
    bool rear = index % 2;
    return (struct part){.position = {rear ? -FX(AXLE) : FX(AXLE),
                                      (index < 2 ? -1 : 1) * (rear ? FX(0.97) : FX(0.94)), 0},
                         .radius = FX(TIRE),
                         .mass = FX(22),
                         .suspension = FX(0.25),
                         .friction = FX(0.02),
                         .grip = {FX(1.2), FX(1.1), FX(1)},
                         .stiffness = rear ? FX(95) : FX(80),
                         .viscosity = rear ? FX(7.5) : FX(6.5),
                         .z_max = FX(0.08),
                         .z_min = FX(-0.1)};
}

static struct params usual_params(void)
{
    static const podfmt_fx engine[] = {FX(0.45), FX(0.6), FX(0.75), FX(0.88),
                                       FX(0.97), FX(1),   FX(0.95), FX(0.8)};
    return (struct params){
        .wheels = {usual_wheel(0), usual_wheel(1), usual_wheel(2), usual_wheel(3)},
        .chassis.mass = FX(1012),
        .gear_count = 6,
        .gear_speeds = {FX(18), FX(31), FX(44), FX(57), FX(70), FX(84)},
        .steer_max = FX(0.5),
        .steer_speed = FX(2.5),
        .steer_return = FX(4),
        .inertia = {FX(520), FX(2100), FX(2450)},
        .rpm_rise = FX(6000),
        .rpm_fall = FX(4000),
        .mass = FX(1100),
        .gravity = FX(9.81),
        .downforce = {FX(0.9), FX(1.4)},
        .brake_balance = FX(0.6),
        .zoom = FX(1),
        .drag = FX(0.32),
        .brake_slope = FX(8),
        .brake_max = FX(14),
        .drive = 3,
        .engine_curve = {(void *)engine, COUNT_OF(engine), 0}};
}

static struct solid usual_solid(void)
{
    static const struct contact contacts[] = {{FX(1.1), {FX(-1.2), 0, FX(0.55)}, .mass = 550},
                                              {FX(1.1), {FX(1.25), 0, FX(0.55)}, .mass = 550}};
    return (struct solid){.box = {{FX(2.35), FX(1.1), FX((1.2 - SILL) / 2)},
                                  .center = {FX(0.05), 0, FX((1.2 + SILL) / 2)}},
                          .mass = 1100,
                          .inertia = {FX(520), FX(2100), FX(2450)},
                          .contacts = {(void *)contacts, COUNT_OF(contacts), 0}};
}

void fill_usual_car(struct car *car)
{
    *car = (struct car){.params = usual_params(),
                        .proxies = {{.solid = usual_solid()}, {.solid = usual_solid()}},
                        .ratings = {65, 50, 55, 55, 75},
                        .headlight = {.shape = 2,
                                      .position = {FX(2.2), 0, FX(0.6)},
                                      .rotation = {FX(1), 0, 0, 0, FX(1), 0, 0, 0, FX(1)},
                                      .radius = FX(30),
                                      .intensity = FX(1),
                                      .falloff = 1,
                                      .angle = FX(0.5)}};
    for (uint32_t i = 0; i < COUNT_OF(car->sounds.events); i++)
        car->sounds.events[i] = -1;
}
