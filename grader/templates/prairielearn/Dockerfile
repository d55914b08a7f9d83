# The grading image. It holds the course's secret seed, so push it to a private registry.
FROM debian:12
RUN apt-get update && apt-get install -y --no-install-recommends make
COPY fenceline /opt/grader/fenceline
COPY run.sh /opt/grader/run.sh
RUN make -C /opt/grader/fenceline && cd /opt/grader/fenceline && chmod go= course.ini labs
