#ifndef SCENE_LYT_SCENE_H
#define SCENE_LYT_SCENE_H

#include "scene/builder.h"

build_fn build_lyt_scene;

#endif
