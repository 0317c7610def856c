<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.baton</groupId>
    <artifactId>baton</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>baton-sync</artifactId>
  <name>Baton sync</name>
  <description>The queued synchronizer, and the locks, semaphore and latch built on it.</description>
</project>
