/* A VOB's layers and variants, for messages. */
#ifndef SCENE_VOB_LAYERS_H
#define SCENE_VOB_LAYERS_H

#include "core/voice.h"

#include <podfmt/looks.h>

/* If the options choose none of several layers, tells how to. */
void hint_at_layers(const podfmt_file *file, const podfmt_options *options,
                    const struct voice *voice);

#endif
