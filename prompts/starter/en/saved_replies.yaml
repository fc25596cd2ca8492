# What your team often writes to customers, by name. The console offers each above its reply box.

# Looking into it: Thank you for waiting. I am looking into this now.
# Ask for a photo: |
#   I'm sorry about that.
#   Could you send a photo of the item?
