// Turns degrees Celsius into another scale.
#ifdef DECLARE
#pragma omp declare target
#endif
double offset = 273.15;
double convert(double celsius) { return celsius + offset; }
#ifdef DECLARE
#pragma omp end declare target
#endif
