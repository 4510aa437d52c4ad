"""Results as text, HTML and pictures. Nothing here reads or solves, and only the picture modules import Pillow.

figure      turns shapes into one list of patches, strokes, dots and labels
svg, pdf    render that list
raster      has PDFium turn the PDF into pixels, for every PNG, GIF and stage
overlay     sets such marks on a photo
letters     labels what only colour would tell apart
legend      states the rules in words
"""
