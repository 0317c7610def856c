<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.baton</groupId>
    <artifactId>baton</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>baton-queues</artifactId>
  <name>Baton queues</name>
  <description>Linked, array and synchronous blocking queues.</description>

  <dependencies>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-sync</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava-testlib</artifactId>
      <version>33.8.0-jre</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
