apiVersion: v2
name: fairlead
description: A web console that shows, diagnoses and syncs Karmada's multi-cluster Services
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
