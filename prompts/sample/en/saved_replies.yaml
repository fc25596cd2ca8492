Looking into it: Thank you for waiting. I am looking into this now, and will be back with you in a few minutes.
Ask for a photo: |
  I'm sorry about that. Could you send a photo of the item?
  The camera button is beside the box that you type in.
