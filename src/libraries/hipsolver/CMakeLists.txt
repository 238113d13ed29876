add_hip_library(hipsolver SOVERSION 1 EXPORTS hipsolver* SOURCES call.cpp objects.cpp routines.cpp ENGINES heddle_solver
  PACKAGE hipsolver VERSION 3.0.0 TARGET roc::hipsolver)
