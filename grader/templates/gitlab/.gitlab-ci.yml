# Grades the labs on each push. GitLab shows the findings on the pipeline's Tests tab.
fenceline:
  image: debian:12
  script:
    - apt-get update && apt-get install -y --no-install-recommends make
    - make
    - build/fenceline grade @LABS@ --format junit --output report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
