from srnlab.jobs.workspace import Workspace
def run(job):
    for p in job.outputs.values(): p.write_text("x")
