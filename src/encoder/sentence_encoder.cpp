#include "topicsmith/encoder/sentence_encoder.h"
