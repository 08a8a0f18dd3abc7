create  = false
paused  = true
mirrors = null
